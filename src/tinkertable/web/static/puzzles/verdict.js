// What a puzzle's panel says: the task, and then how an answer fared.

import { movesOf } from "../coach/decisions.js";
import { formatValue } from "../coach/format.js";
import { ExpectedLine } from "../coach/line.js";
import { list, t } from "../i18n.js";
import { ratingText } from "../player/rating.js";
import { h } from "../vendor/preact.js";

/** @import { Hint, Judged, Posed } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { Frame } from "../types.js" */

/** @param {{game: Game, frame: Frame, puzzle: Posed}} props */
export function Task({ game, frame, puzzle }) {
  const played = puzzle.played && game.module.nameMove(puzzle.played, frame, game.t);
  const note = played
    ? t("puzzle.played", { move: played })
    : puzzle.solved !== null && t("puzzle.again");
  return [h("h2", null, t("puzzle.task")), note && h("p", { class: "soft" }, note)];
}

/** @param {{game: Game, frame: Frame, judged: Judged, revealed: boolean}} props */
export function Verdict({ game, frame, judged, revealed }) {
  const { outcome, tried, answer, themes, rating } = judged;
  const hint = revealed ? answer : tried;
  if (!hint) return null;
  const solved = revealed || outcome === "right";
  const reasons = list(hint.reasons.map((reason) => game.module.explain(reason, frame, game.t)));
  const figures = { chance: chanceOf(hint), best: answer && chanceOf(answer), reasons };
  const about = [
    ...themes.map((theme) => game.t(`theme.${theme}`)),
    ...(rating === null ? [] : [t("puzzle.rated_at", { rating: ratingText(rating) })]),
  ];
  const move = game.module.nameMove(movesOf(hint), frame, game.t);
  return [
    h(
      "h2",
      { "data-outcome": revealed ? "answer" : outcome },
      revealed ? t("puzzle.answer", { move }) : t(`puzzle.${outcome}`),
    ),
    h("p", null, t(`puzzle.${solved ? "right" : outcome}.why`, figures)),
    solved && about.length > 0 && h("p", { class: "soft puzzle-about" }, about.join(" · ")),
    outcome === "wrong" && !solved && h(ExpectedLine, { game, frame, hint }),
  ];
}

/** @param {Hint} hint */
const chanceOf = (hint) => formatValue(hint.chance ?? 0, false);
