// A game with its part for entering moves by hand, and its lines in words.

import { loadGame, loadStyle } from "../games.js";

/** @import { Frame } from "../types.js" */
/** @import { EnteredGame, Setting } from "./types.js" */

/**
 * @param {string} name
 * @returns {Promise<EnteredGame>}
 */
export async function loadEnteredGame(name) {
  const [game] = await Promise.all([loadGame(name), loadStyle("/static/styles/entry.css")]);
  return { ...game, entering: await import(`${game.folder}/entering.js`) };
}

/**
 * Any line in a few words, whether or not it has been played.
 * @param {EnteredGame} game
 * @param {string} line
 * @param {Setting} setting
 * @param {Frame | null} frame any of the same game
 */
export function nameLine({ entering, module, t }, line, setting, frame) {
  return entering.describeLine(line, setting) ?? (frame ? module.nameMove(line, frame, t) : line);
}
