// Shows the board from another side, by giving each cell the name of the one in whose place it is.

import { axial, cellAt, rotateDirection } from "./geometry.js";

/** @import { Frame } from "../types.js" */

const CELL = /\b[a-o]\d\d?\b/g;

/**
 * @param {string} cell
 * @param {number} sixths clockwise
 */
export function turnCell(cell, sixths) {
  let { q, r } = axial(cell);
  for (let left = rotateDirection(0, sixths); left > 0; left--) [q, r] = [-r, q + r];
  return cellAt(q, r);
}

/**
 * Turns every cell that a value names.
 * @template T
 * @param {T} value
 * @param {number} sixths
 * @returns {T}
 */
export function turned(value, sixths) {
  if (!sixths) return value;
  return JSON.parse(JSON.stringify(value).replace(CELL, (cell) => turnCell(cell, sixths)));
}

/**
 * @param {Frame} frame
 * @returns {Frame}
 */
export function turnedFrame(frame) {
  const { position, choices, log, components, hint, laid, side = 0 } = frame;
  return { ...frame, ...turned({ position, choices, log, components, hint, laid }, side) };
}
