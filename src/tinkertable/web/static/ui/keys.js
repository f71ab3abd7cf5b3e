// Says which key presses are for the game, wherever on the page the focus is.

/**
 * Whether a board is to act on a key. Fields, dialogs and the log keep theirs.
 * @param {KeyboardEvent} event
 * @param {Element} board
 */
export function isGameKey({ target, ctrlKey, metaKey, altKey, defaultPrevented }, board) {
  if (ctrlKey || metaKey || altKey || defaultPrevented || board.closest("[inert]")) return false;
  return target instanceof Element && !target.closest("input, select, dialog, .log");
}
