// The best few moves, beside a live board. The board holds the one that is chosen.

import { t } from "../i18n.js";
import { Button } from "../ui/controls.js";
import { useKeepFocus } from "../ui/focus.js";
import { announce } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect } from "../vendor/preact-hooks.js";
import { movesOf } from "./decisions.js";
import { describeHint, MoveCard } from "./move-card.js";

/** @import { Hint } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { Frame } from "../types.js" */

/**
 * `onPick(null)` puts the hints away.
 * @param {{game: Game, frame: Frame, hints: Hint[], onPick: (move: string | null) => void}} props
 */
export function HintPanel({ game, frame, hints, onPick }) {
  useLayoutEffect(() => announce(describeHint(game, frame, hints[0])), []);
  const cards = hints.map((hint) => {
    const picked = movesOf(hint) === frame.hint;
    return h(MoveCard, { game, frame, hint, picked, onPick: () => onPick(movesOf(hint)) });
  });
  const title = t(frame.scores.length === 1 ? "hints.score" : "hints.chance");
  const close = { class: "quiet square small", onClick: () => onPick(null) };
  return h(
    "section",
    { ref: useKeepFocus(), class: "hints panel", "aria-label": t("hint") },
    h(
      "header",
      null,
      h("h2", null, title),
      h(Button, { ...close, icon: "close" }, t("hints.close")),
    ),
    h("div", { class: "move-cards" }, cards),
  );
}
