// The keys that step through a game's moves.

/**
 * Takes a key that steps, unless a field or the board has a use for it.
 * @param {KeyboardEvent} event
 * @returns {number} how many moves to go on by, or 0
 */
export function stepFor(event) {
  const taken = /** @type {Element} */ (event.target).closest("input, select, .layout-board");
  const step = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  if (taken || !step || event.altKey || event.metaKey) return 0;
  event.preventDefault();
  return step;
}
