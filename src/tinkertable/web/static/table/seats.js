// Which of a table's seats are free, and which belong to this browser.

/** @import { Seat, Summary } from "#server/api" */
/** @import { State } from "../net/types.js" */

/** @param {Seat} seat */
export function isFree({ person, claimed, bot }) {
  return person && !claimed && !bot;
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
