// Whose secrets a screen shows.

import { askedSeat, localSeats } from "./seats.js";

/** @import { State } from "../net/types.js" */

/**
 * Whether a seat's secrets are shown only once its person has been called to the screen.
 * @param {{has_secrets?: boolean}} game
 * @param {State} state
 */
export function needsCurtain(game, { table, tokens, shared }) {
  return (
    Boolean(game.has_secrets) && !table.over && (tokens.size > 1 || (shared && tokens.size > 0))
  );
}

/**
 * The seat whose view the screen is to show, or null for what everyone may see.
 * @param {{has_secrets?: boolean}} game
 * @param {State} state
 * @param {number | null} current the one that it shows now
 */
export function seatToShow(game, state, current) {
  const [{ table, tokens }, mine] = [state, localSeats(state)];
  const [toMove, first = null] = [table.to_move ?? 0, ...tokens.keys()];
  const mover = !table.over && mine.includes(toMove) ? toMove : null;
  if (needsCurtain(game, state)) {
    if (tokens.size === 1) return first;
    const alone = mine.length === 1 && mine[0] === current;
    return askedSeat(state) ?? mover ?? (alone ? current : null);
  }
  if (mover !== null) return mover;
  if (current !== null && tokens.has(current)) return current;
  return mine.find((seat) => seat >= toMove) ?? mine[0] ?? first;
}
