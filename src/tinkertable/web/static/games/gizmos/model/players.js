// Where the players sit on the screen, and the order in which their cards lie.

import { COLOURS } from "./parts.js";

/** @import { Card } from "#server/gizmos" */
/** @import { Cards, Frame } from "../types.js" */

/**
 * The seat in the viewer's own panel. A spectator has the first player's.
 * @param {Frame} frame
 */
export function ownSeat(frame) {
  return frame.seat ?? 0;
}

/**
 * The other seats, in the order in which they follow the viewer's.
 * @param {Frame} frame
 */
export function rivalSeats(frame) {
  const { length } = frame.position.players;
  return Array.from({ length: length - 1 }, (_, at) => (ownSeat(frame) + at + 1) % length);
}

/**
 * Producers first, by what sets them off, so that a chain runs between neighbours.
 * @param {string[]} ids
 * @param {Cards} cards
 */
export function sortCards(ids, cards) {
  const rank = (/** @type {Card} */ { produces, colour, level }) =>
    (produces ? 0 : 100) + 10 * COLOURS.indexOf(produces?.trigger ?? colour ?? "") + (level ?? 0);
  return ids.toSorted(
    (one, other) => rank(cards[one]) - rank(cards[other]) || (one < other ? -1 : 1),
  );
}
