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
 * The verdict on each whole decision.
 * @param {Review} review
 */
export function decisionsOf(review) {
  const found = [];
  for (let next = decisionAt(review, 0); next; next = decisionAt(review, next.to)) found.push(next);
  return found;
}

/**
 * The verdict on the whole decision that a move belongs to, and the moves made before and after it.
 * @param {Review | null} review
 * @param {number} made how many moves come before that one
 */
export function decisionAt(review, made) {
  const moves = review?.moves ?? [];
  if (made >= moves.length) return undefined;
  let [from, to] = [0, 0];
  while (to <= made) [from, to] = [to, to + (moves[to].played.moves?.length ?? 1)];
  const run = moves.slice(from, to);
  const costly = run.find((verdict) => verdict.cost > 0) ?? run[0];
  return { ...costly, luck: run[run.length - 1].luck, from, to: from + run.length };
}
