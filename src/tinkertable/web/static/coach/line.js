// The line that the coach expects after a move.

import { t } from "../i18n.js";
import { h } from "../vendor/preact.js";

/** @import { Hint } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { Frame } from "../types.js" */

/** @param {{game: Game, frame: Frame, hint: Hint}} props */
export function ExpectedLine({ game, frame, hint }) {
  if (!hint.line.length) return null;
  const steps = hint.line.map(({ seat, moves }, index) => {
    const move = game.module.nameMove(moves.join(","), { ...frame, to_move: seat }, game.t);
    const begins = seat !== hint.line[index - 1]?.seat;
    return h("li", null, begins && [h("b", null, h("bdi", null, frame.names[seat])), " "], move);
  });
  return h(
    "div",
    { class: "expected-line" },
    h("small", null, t("coach.line")),
    h("ol", null, steps),
  );
}
