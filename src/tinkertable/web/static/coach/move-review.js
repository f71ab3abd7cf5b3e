// One move of a review: what was played, beside the best move and the reader's own try.

import { t } from "../i18n.js";
import { Button } from "../ui/controls.js";
import { h } from "../vendor/preact.js";
import { formatValue } from "./format.js";
import { MoveCard } from "./move-card.js";
import { playOn } from "./play-on.js";

/** @import { GameRecord, Hint, Review } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { Frame } from "../types.js" */

/** @typedef {"played" | "best" | "tried"} Kind */
/** @typedef {{frame: Frame, review: Review | null, kind: Kind, tried: Hint | null}} Shown */

/**
 * The moves to compare. The picked one is of the wanted kind, or else the first.
 * @param {Shown} shown
 */
export function candidatesOf({ frame, review, kind: wanted, tried }) {
  const verdict = review?.moves[frame.log.length];
  const hints = { played: verdict?.played, best: verdict?.cost ? verdict.best : null, tried };
  const present = /** @type {[Kind, Hint][]} */ (Object.entries(hints).filter(([, hint]) => hint));
  return present.map(([kind, hint], index) => ({
    kind,
    hint,
    label: t(kind === "played" && !verdict?.cost ? "review.played_best" : `review.${kind}`),
    picked: hints[wanted] ? kind === wanted : index === 0,
  }));
}

/** @param {{game: Game, record: GameRecord, shown: Shown, onPick: (kind: Kind) => void}} props */
export function MoveReview({ game, record, shown, onPick }) {
  const { frame, review } = shown;
  const seat = frame.to_move;
  if (seat === null) return h("h2", null, t("review.end"));
  const [name, moves] = [frame.names[seat], frame.log.length];
  const cards = candidatesOf(shown).map(({ kind, ...card }) =>
    h(MoveCard, {
      ...card,
      key: `${kind} ${card.hint.move}`,
      game,
      frame,
      onPick: () => onPick(kind),
    }),
  );
  const verdict = review?.moves[moves];
  const luck = verdict && formatValue(verdict.luck[seat], frame.names.length === 1, true);
  const onClick = () => playOn(game, record, moves, seat, name);
  return [
    h(
      "header",
      null,
      h("h2", null, t("review.move", { move: moves + 1, name })),
      luck && h("small", null, t("review.then_luck"), " ", h("b", { dir: "ltr" }, luck)),
    ),
    h("div", { class: "move-cards" }, cards),
    h(
      "footer",
      null,
      h("small", null, t("review.try")),
      h(Button, { icon: "play", class: "small", onClick }, t("review.play")),
    ),
  ];
}
