// What the coach sends, as docs/coach.md describes it. This module holds types only.

/** @import { Reason } from "../types.js" */

/** @typedef {{move: string, chance: number | null, lead: number, reasons: Reason[]}} Hint */
/** @typedef {{number: number, hints: Hint[]}} Hints for the table's position with that number */
/** @typedef {{number: number, seat: number, played: Hint, best: Hint, cost: number, luck: number[]}} Verdict */
/** @typedef {{start: number, own_moves: number, other_moves: number, luck: number, end: number}} Account */

/**
 * @typedef {object} Review
 * @property {number[][]} curve before each move and after the last, by seat
 * @property {Verdict[]} moves
 * @property {Account[]} accounts by seat
 * @property {number[][]} costliest by seat, the numbers of its worst moves
 */

export {};
