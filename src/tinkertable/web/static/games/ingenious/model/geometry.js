// Where cells lie. One unit is the distance from a cell's centre to a corner.

/** @import { Point } from "../types.js" */

export const CELL_WIDTH = Math.sqrt(3);
export const ROW_HEIGHT = 1.5;

// Directions count clockwise from the east.
export const EAST = 0;
export const SOUTH_EAST = 1;
export const WEST = 3;
const STEPS = [
  { q: 1, r: 0 },
  { q: 0, r: 1 },
  { q: -1, r: 1 },
  { q: -1, r: 0 },
  { q: 0, r: -1 },
  { q: 1, r: -1 },
];

const MIDDLE_LETTER = "h".charCodeAt(0);
const MIDDLE_ROW = 8;

/** @param {string} cell */
export function axial(cell) {
  return { q: cell.charCodeAt(0) - MIDDLE_LETTER, r: Number(cell.slice(1)) - MIDDLE_ROW };
}

/**
 * @param {number} q
 * @param {number} r
 */
export function cellAt(q, r) {
  return `${String.fromCharCode(MIDDLE_LETTER + q)}${MIDDLE_ROW + r}`;
}

/** @param {string} cell */
export function centre(cell) {
  const { q, r } = axial(cell);
  return { x: CELL_WIDTH * (q + r / 2), y: ROW_HEIGHT * r };
}

/** @param {string} cell */
export function ring(cell) {
  const { q, r } = axial(cell);
  return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}

/**
 * Lists the cells in reading order.
 * @param {number} radius
 */
export function cellsWithin(radius) {
  const span = Array.from({ length: 2 * radius + 1 }, (_, at) => at - radius);
  return span.flatMap((r) => span.map((q) => cellAt(q, r))).filter((cell) => ring(cell) <= radius);
}

/**
 * @param {number} direction
 * @param {number} sixths clockwise
 */
export function rotateDirection(direction, sixths) {
  return (((direction + sixths) % 6) + 6) % 6;
}

/**
 * @param {string} cell
 * @param {number} direction
 * @param {number} [steps]
 */
export function neighbour(cell, direction, steps = 1) {
  const { q, r } = axial(cell);
  return cellAt(q + STEPS[direction].q * steps, r + STEPS[direction].r * steps);
}

/** @type {(one: string, other: string) => boolean} */
export const areNeighbours = (one, other) => neighbour(one, directionTo(one, other)) === other;

/**
 * Gives the direction from one cell to another in line with it.
 * @param {string} from
 * @param {string} to
 */
export function directionTo(from, to) {
  const [start, end] = [centre(from), centre(to)];
  return rotateDirection(
    0,
    Math.round((Math.atan2(end.y - start.y, end.x - start.x) * 3) / Math.PI),
  );
}

/**
 * @param {number} degrees clockwise from the east
 * @param {number} length
 * @param {Point} [from]
 */
export function polar(degrees, length, from = { x: 0, y: 0 }) {
  const angle = (degrees * Math.PI) / 180;
  return { x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) };
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * Finds the closest of some cells, if any is within reach.
 * @param {string[]} cells
 * @param {Point} point
 * @param {number} reach
 */
export function nearest(cells, point, reach) {
  let [found, least] = [/** @type {string | null} */ (null), reach];
  for (const cell of cells) {
    const gap = distance(centre(cell), point);
    if (gap < least) [found, least] = [cell, gap];
  }
  return found;
}

/**
 * Steps to the row above or below. It zigzags, so as to stay in one column.
 * @param {string} cell
 * @param {1 | -1} rows
 * @returns {string[]} the two cells that touch this one, the better first
 */
export function cellsAcross(cell, rows) {
  const { q, r } = axial(cell);
  const left = rows === 1 ? q - 1 : q;
  const both = [cellAt(left, r + rows), cellAt(left + 1, r + rows)];
  return r % 2 === 0 ? both.reverse() : both;
}
