// Tiles and their shapes. They carry their own colours, so they look the same on any page.

import { h } from "../../../vendor/preact.js";
import { CELL_WIDTH, centre, directionTo, EAST, polar, SOUTH_EAST } from "../model/geometry.js";

/** @import { ComponentChildren } from "../../../vendor/preact.js" */
/** @import { Point, HalfTile } from "../types.js" */

const CREAM = "#fffaf0";

/** @type {Record<string, {face: string, side: string, sign: string}>} */
export const PAINT = {
  R: { face: "#d2302c", side: "#841815", sign: CREAM },
  G: { face: "#2f9e5b", side: "#175c33", sign: CREAM },
  B: { face: "#2673d6", side: "#143f80", sign: CREAM },
  O: { face: "#f38a21", side: "#a04d08", sign: CREAM },
  Y: { face: "#f9d648", side: "#a8820e", sign: "#6b4a06" },
  P: { face: "#7d3aa6", side: "#461c61", sign: CREAM },
};

const BARE_WOOD = { face: "#8a5630", side: "#54311a" };
const TILE_SIZE = 0.95;
const THICKNESS = 0.15;
const TYPE_SIZE = 20;

/** @type {Record<string, string>} */
const SHAPES = {
  R: polygonPath(
    polygon(3, (at) => polar(120 * at - 90, 0.63, { x: 0, y: 0.07 })),
    0.1,
  ),
  G: polygonPath(
    polygon(4, (at) => polar(90 * at + 45, 0.57)),
    0.07,
  ),
  B: "M-.46 0a.46 .46 0 1 0 .92 0a.46 .46 0 1 0-.92 0Z",
  O: polygonPath(
    polygon(4, (at) => polar(90 * at, at % 2 ? 0.64 : 0.47)),
    0.07,
  ),
  Y: polygonPath(
    polygon(10, (at) => polar(36 * at - 90, at % 2 ? 0.28 : 0.64, { x: 0, y: 0.04 })),
    0.05,
  ),
  P: "M-.17-.53h.34v.36h.36v.34h-.36v.36h-.34v-.36h-.36v-.34h.36Z",
};

/** @type {Map<string, ComponentChildren>} Preact skips an element that it has seen before. */
const tiles = new Map();

/**
 * @param {number} count
 * @param {(at: number) => Point} corner
 */
export function polygon(count, corner) {
  return Array.from({ length: count }, (_, at) => corner(at));
}

/**
 * Writes a polygon as a path with soft corners.
 * @param {(Point & {sharp?: boolean})[]} corners
 * @param {number} softness
 */
export function polygonPath(corners, softness) {
  const written = (/** @type {Point} */ { x, y }) => `${+x.toFixed(2)} ${+y.toFixed(2)}`;
  const parts = corners.map((corner, at) => {
    if (corner.sharp) return written(corner);
    const [before, after] = [at - 1, (at + 1) % corners.length].map((index) => {
      const { x, y } = corners.at(index) ?? corner;
      const share = Math.min(0.5, softness / Math.hypot(x - corner.x, y - corner.y));
      return { x: corner.x + (x - corner.x) * share, y: corner.y + (y - corner.y) * share };
    });
    return `${written(before)}Q${written(corner)} ${written(after)}`;
  });
  return `M${parts.join("L")}Z`;
}

/**
 * @param {number} size
 * @param {Point} [middle]
 */
export function hexagonPath(size, middle) {
  const corners = polygon(6, (at) => polar(60 * at + 30, size, middle));
  return polygonPath(corners, size * 0.16);
}

/**
 * The edge of a whole tile whose first half is at the origin.
 * @param {number} direction of its second half
 * @param {number} [size]
 */
export function tilePath(direction, size = TILE_SIZE) {
  const [first, second] = halvesOf(direction);
  const corners = [first, second].flatMap((half) => halfCorners(half, size).slice(0, 6));
  return polygonPath(corners, 0.16);
}

/**
 * A colour's shape alone.
 * @param {string} colour
 * @param {Record<string, unknown>} attributes
 */
export function shape(colour, attributes) {
  return h("path", { d: SHAPES[colour], ...attributes });
}

/**
 * A tile whose first half is at the origin. Without colours it lies face down.
 * @param {string | null} colours such as "RG"
 * @param {number} direction of its second half
 */
export function tile(colours, direction) {
  const key = `${colours} ${direction}`;
  if (!tiles.has(key)) tiles.set(key, h(Tile, { colours, direction }));
  return tiles.get(key);
}

/** @param {{colours: string | null, direction: number}} props */
function Tile({ colours, direction }) {
  const halves = halvesOf(direction).map((half, at) => ({
    ...half,
    d: polygonPath(halfCorners(half, TILE_SIZE), 0.16),
    paint: colours ? PAINT[colours[at]] : BARE_WOOD,
  }));
  const lowered = (/** @type {number} */ by) => `translate(0 ${by})`;
  return h(
    "g",
    { transform: lowered(-THICKNESS / 2) },
    h("path", { d: tilePath(direction, 1), fill: "#2a160659", transform: lowered(0.22) }),
    halves.map(({ d, paint }) => h("path", { d, fill: paint.side, transform: lowered(THICKNESS) })),
    halves.map(({ d, paint }) => h("path", { d, fill: paint.face })),
    h("path", {
      d: tilePath(direction, TILE_SIZE - 0.07),
      fill: "none",
      stroke: "#ffffff4d",
      "stroke-width": 0.06,
    }),
    colours && halves.flatMap(({ middle }, at) => inlay(colours[at], middle)),
  );
}

/**
 * A tile where it lies on the board.
 * @param {{halves: HalfTile[], "data-move"?: string}} props
 */
export function PlacedTile({ halves: [first, second], ...attributes }) {
  const piece = tile(first.colour + second.colour, directionTo(first.cell, second.cell));
  return translated(centre(first.cell), attributes, h("g", null, piece));
}

/**
 * @param {string} cell
 * @param {string} colour
 */
export function startSymbol(cell, colour) {
  const { face, side } = PAINT[colour];
  return translated(
    centre(cell),
    {},
    h("path", { d: hexagonPath(0.86), fill: CREAM, stroke: face, "stroke-width": 0.15 }),
    shape(colour, { fill: face, stroke: side, "stroke-width": 0.05 }),
  );
}

/**
 * @param {Point} point
 * @param {Record<string, unknown>} attributes
 * @param {...ComponentChildren} children
 */
export function translated({ x, y }, attributes, ...children) {
  const transform = `translate(${+x.toFixed(2)} ${+y.toFixed(2)})`;
  return h("g", { transform, ...attributes }, ...children);
}

/**
 * Text centred on the origin, over a disc if there is one. Both stop shrinking with the board
 * while the text can still be read.
 * @param {string} text
 * @param {number} size in units
 * @param {ComponentChildren} [disc]
 */
export function label(text, size, disc) {
  // Browsers misplace very small type, so it is set large and scaled.
  const attributes = { "font-size": TYPE_SIZE, y: 0.35 * TYPE_SIZE, "text-anchor": "middle" };
  const words = h("text", { ...attributes, transform: `scale(${size / TYPE_SIZE})` }, text);
  return h("g", { class: "ing-label", style: { "--size": size } }, disc, words);
}

/**
 * A tile as it stands on a rack.
 * @param {string | null} colours
 */
export function tileIcon(colours) {
  const box = { viewBox: "-0.95 -1.1 2.77 3.85", class: "ing-tile-icon", "aria-hidden": true };
  return h("svg", { ...box, "data-colours": colours }, tile(colours, SOUTH_EAST));
}

/**
 * A tile on its side, as in a list of them.
 * @param {string | null} colours
 */
export function wideTileIcon(colours) {
  const box = { viewBox: "-0.95 -1.1 3.63 2.35", class: "ing-wide-tile", "aria-hidden": true };
  return h("svg", box, tile(colours, EAST));
}

/**
 * A colour's shape, to stand beside a number.
 * @param {string} colour
 */
export function shapeIcon(colour) {
  const { face, side } = PAINT[colour];
  return h(
    "svg",
    { viewBox: "-0.68 -0.68 1.36 1.36", class: "ing-shape", "aria-hidden": true },
    shape(colour, { fill: face, stroke: side, "stroke-width": 0.07, "stroke-linejoin": "round" }),
  );
}

/** @param {number} direction */
function halvesOf(direction) {
  const facing = 60 * direction;
  return [
    { middle: { x: 0, y: 0 }, facing },
    { middle: polar(facing, CELL_WIDTH), facing: facing + 180 },
  ];
}

/**
 * A hexagon's six corners, and then the two where it meets the other half.
 * @param {{middle: Point, facing: number}} half
 * @param {number} size
 */
function halfCorners({ middle, facing }, size) {
  const joint = polar(facing, CELL_WIDTH / 2 + 0.01, middle);
  return [
    ...polygon(6, (at) => polar(facing + 30 + 60 * at, size, middle)),
    ...[-90, 90].map((side) => ({ ...polar(facing + side, size / 2, joint), sharp: true })),
  ];
}

/**
 * @param {string} colour
 * @param {Point} middle
 */
function inlay(colour, { x, y }) {
  const at = (/** @type {number} */ lower) =>
    `translate(${x.toFixed(2)} ${(y + lower).toFixed(2)})`;
  return [
    shape(colour, { fill: PAINT[colour].side, transform: at(-0.04) }),
    shape(colour, { fill: PAINT[colour].sign, transform: at(0.01) }),
  ];
}
