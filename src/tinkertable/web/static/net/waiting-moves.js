// The moves that the server has yet to answer, stored so that they outlast the page.

import { readStored, writeStored } from "../storage.js";

/** @typedef {{number: number, moves: string[]}} Waiting `number` is the one that the first answers */

/** @returns {Map<string, Waiting>} by table */
function allWaiting() {
  return new Map(readStored("waiting", []));
}

/** @param {string} id */
export function waitingMoves(id) {
  return allWaiting().get(id);
}

/**
 * @param {string} id
 * @param {Waiting | null} waiting
 */
export function saveWaitingMoves(id, waiting) {
  const all = allWaiting();
  if (waiting) all.set(id, waiting);
  else all.delete(id);
  writeStored("waiting", [...all]);
}
