// Decisions, which are mostly one move and may be a run of them.

/** @import { Hint, Review } from "#server/api" */

/**
 * A hint's moves as a board takes them: parted by commas.
 * @param {Hint} hint
 */
export function movesOf({ move, moves }) {
  return moves?.join(",") ?? move;
}

/**
 * The verdict on each whole decision, and the moves made before and after it.
 * @param {Review | null} review
 */
export function* decisionsOf(review) {
  const moves = review?.moves ?? [];
  for (let from = 0; from < moves.length; ) {
    const run = moves.slice(from, from + (moves[from].played.moves?.length ?? 1));
    const costly = run.find((verdict) => verdict.cost > 0) ?? run[0];
    yield { ...costly, luck: run[run.length - 1].luck, from, to: from + run.length };
    from += run.length;
  }
}

/**
 * The one of those that a move belongs to.
 * @param {Review | null} review
 * @param {number} made how many moves come before that one
 */
export function decisionAt(review, made) {
  for (const decision of decisionsOf(review)) if (decision.to > made) return decision;
  return undefined;
}
