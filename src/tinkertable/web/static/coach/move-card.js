// A weighed move as a card: its chance, its name and its reasons. Pressing it shows the move.

import { el } from "../dom.js";
import { list, t } from "../i18n.js";
import { formatHint } from "./format.js";

/** @import { Game } from "../games.js" */
/** @import { Frame } from "../types.js" */
/** @import { Hint } from "./types.js" */

/**
 * @param {Game} game
 * @param {Frame} frame
 * @param {Hint} hint
 * @param {{label?: string, shown: boolean, onPick: () => void}} extras
 */
export function moveCard(game, frame, hint, { label, shown, onPick }) {
  const { nameMove, explain } = game.module;
  const reasons = list(hint.reasons.map((reason) => explain(reason, frame, game.t)));
  const meaning = t(hint.chance === null ? "coach.score" : "coach.chance");
  return el(
    "button",
    {
      type: "button",
      class: "move-card",
      "aria-pressed": shown,
      "data-move": hint.move,
      "data-focus": `${label} ${hint.move}`,
      onclick: onPick,
    },
    el(
      "span",
      { class: "move-card-value", title: meaning, style: { "--share": hint.chance ?? 0 } },
      el("span", { class: "visually-hidden" }, `${meaning} `),
      formatHint(hint),
    ),
    el(
      "span",
      { class: "move-card-name" },
      label && el("small", null, label),
      el("b", null, nameMove(hint.move, frame, game.t)),
    ),
    el("span", { class: "move-card-reasons" }, reasons),
  );
}
