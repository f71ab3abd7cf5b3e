// A weighed move as a card: its chance, its name and its reasons. Pressing it shows the move.

import { list, t } from "../i18n.js";
import { h } from "../vendor/preact.js";
import { movesOf } from "./decisions.js";
import { formatValue } from "./format.js";

/** @import { Hint } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { Frame } from "../types.js" */

/** @param {{game: Game, frame: Frame, hint: Hint, label?: string, picked: boolean, onPick: () => void}} props */
export function MoveCard({ game, frame, hint, label, picked, onPick }) {
  const { meaning, value, name, reasons } = textsOf(game, frame, hint);
  return h(
    "button",
    {
      type: "button",
      class: "move-card",
      "aria-pressed": picked,
      "data-move": movesOf(hint),
      onClick: onPick,
    },
    h(
      "span",
      { class: "move-card-value", title: meaning, style: { "--share": hint.chance ?? 0 } },
      h("span", { class: "visually-hidden" }, `${meaning} `),
      value,
    ),
    h("span", { class: "move-card-name" }, label && h("small", null, label), h("b", null, name)),
    h("span", { class: "move-card-reasons" }, reasons),
  );
}

/**
 * A card's words, for screen readers.
 * @type {(game: Game, frame: Frame, hint: Hint, label?: string) => string}
 */
export const describeHint = (game, frame, hint, label) => {
  const { meaning, value, name, reasons } = textsOf(game, frame, hint);
  return [`${meaning} ${value}`, label, name, reasons].filter(Boolean).join(". ");
};

/** @type {(game: Game, frame: Frame, hint: Hint) => Record<string, string>} */
const textsOf = (game, frame, hint) => ({
  meaning: t(hint.chance === null ? "coach.score" : "coach.chance"),
  value: formatValue(hint.chance ?? hint.lead, hint.chance === null),
  name: game.module.nameMove(movesOf(hint), frame, game.t),
  reasons: list(hint.reasons.map((reason) => game.module.explain(reason, frame, game.t))),
});
