// Which of a table's seats are free, and which belong to this browser.

/** @import { Seat, Summary } from "#server/api" */
/** @import { State } from "../net/types.js" */

/**
 * Whether an invitation can still take a seat, even if a bot plays it meanwhile.
 * @param {Seat} seat
 */
export function isUnclaimed({ person, claimed }) {
  return person && !claimed;
}

/** @param {Seat} seat */
export function isFree(seat) {
  return isUnclaimed(seat) && !seat.bot;
}

/**
 * Who at this screen is to answer the open proposal next. Each answers for themselves.
 * @param {State} state
 */
export function askedSeat({ table: { proposal, to_move }, tokens }) {
  if (!proposal) return null;
  const asked = proposal.waiting.filter((seat) => tokens.has(seat));
  return asked.find((seat) => seat === to_move) ?? asked.at(0) ?? null;
}

/** @param {Summary} table as it was sent in answer to this browser's tokens */
export function heldSeats({ held }) {
  return held?.filter((seat) => seat !== null) ?? [];
}

/**
 * The seats at this screen that people are playing.
 * @param {State} state
 */
export function localSeats({ table, tokens }) {
  return [...tokens.keys()].filter((seat) => !table.seats[seat].bot);
}

/**
 * The seats at this screen that have not dropped out, whoever is playing them.
 * @param {State} state
 */
export function seatsInGame({ table, tokens }) {
  return [...tokens.keys()].filter((seat) => !table.dropouts.some((each) => each.seat === seat));
}
