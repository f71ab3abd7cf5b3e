// One move of a review: what was played, beside the best move and the reader's own try.

import { t } from "../i18n.js";
import { Button } from "../ui/controls.js";
import { lengthText } from "../ui/time.js";
import { h } from "../vendor/preact.js";
import { decisionAt, movesOf } from "./decisions.js";
import { formatValue, LEAST_SHOWN } from "./format.js";
import { Grade } from "./grades.js";
import { ExpectedLine } from "./line.js";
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
  const verdict = decisionAt(review, frame.log.length);
  const bettered = review && verdict && verdict.cost >= LEAST_SHOWN[review.unit];
  const hints = { played: verdict?.played, best: bettered ? verdict.best : null, tried };
  const plain = bettered || verdict?.basis === "none";
  const played = plain ? "played" : verdict?.cost ? "played_as_good" : "played_best";
  const present = /** @type {[Kind, Hint][]} */ (Object.entries(hints).filter(([, hint]) => hint));
  return present.map(([kind, hint], index) => ({
    kind,
    hint,
    label: t(`review.${kind === "played" ? played : kind}`),
    picked: hints[wanted] ? kind === wanted : index === 0,
  }));
}

/**
 * The moves' chances alone, which stay in sight on a screen where their cards are further down.
 * @param {{game: Game, shown: Shown | null, onPick: (kind: Kind) => void}} props
 */
export function Chances({ game, shown, onPick }) {
  const buttons = (shown ? candidatesOf(shown) : []).map(({ kind, hint, picked }) => {
    const value = formatValue(hint.chance ?? hint.lead, hint.chance === null);
    const props = {
      key: kind,
      class: "small",
      "aria-pressed": picked,
      onClick: () => onPick(kind),
    };
    return h(Button, props, t(`review.${kind}`), " ", h("b", null, value));
  });
  const waiting = h("p", null, t(shown?.review ? "review.end" : "review.working"));
  const label = t(shown?.frame.names.length === 1 ? "coach.score" : "coach.chance");
  return h(
    "section",
    { class: "chances", "aria-label": label },
    shown &&
      decisionAt(shown.review, shown.frame.log.length)?.basis &&
      h("small", null, game.t("basis")),
    buttons.length ? buttons : waiting,
  );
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
      key: `${kind} ${movesOf(card.hint)}`,
      game,
      frame,
      onPick: () => onPick(kind),
    }),
  );
  const picked = candidatesOf(shown).find((candidate) => candidate.picked);
  const verdict = decisionAt(review, moves);
  const luck = verdict && formatValue(verdict.luck[seat], frame.names.length === 1, true);
  const seconds = record.times?.[moves];
  const took = typeof seconds === "number" && `${t("move.took", { time: lengthText(seconds) })} · `;
  const onClick = () => playOn(game, record, moves, seat, name);
  return [
    h(
      "header",
      null,
      h(
        "h2",
        null,
        t("review.move", { move: moves + 1, name }),
        " ",
        verdict && h(Grade, { grade: verdict.grade }),
      ),
      luck && h("small", null, took, t("review.then_luck"), " ", h("b", { dir: "ltr" }, luck)),
    ),
    h(
      "div",
      { class: "move-cards" },
      verdict?.basis && h("p", { class: "basis soft" }, game.t(`basis.${verdict.basis}`)),
      cards,
      picked && h(ExpectedLine, { game, frame, hint: picked.hint }),
    ),
    h(
      "footer",
      null,
      h("small", null, t("review.try")),
      h(Button, { icon: "play", class: "small", onClick }, t("review.play")),
    ),
  ];
}
