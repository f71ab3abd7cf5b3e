// The empty board: its rim, its three perimeters, and the start symbols.

import { number } from "../../../i18n.js";
import { h } from "../../../vendor/preact.js";
import {
  axial,
  CELL_WIDTH,
  cellsWithin,
  centre,
  polar,
  ROW_HEIGHT,
  ring,
} from "../model/geometry.js";
import { hexagonPath, polygon, polygonPath, startSymbol, svgText, translated } from "./tile.js";

/** @import { Components } from "#server/ingenious" */

// In rings. A perimeter that is not in play shrinks to a band, to leave the screen to the game.
const MARGIN = 0.8;
const BAND = 0.36;
const RIM = 0.26;
const DEPTH = 0.36;
const MIN_PLAYERS = 2;
const FIBRES = 90;

/**
 * How far the board reaches from its centre, and how much of that is cells.
 * @param {number} radius
 * @param {Components} components
 */
export function extent(radius, { radii }) {
  const rings = outerEdge(radius, radii);
  return {
    x: rings * CELL_WIDTH,
    y: rings * ROW_HEIGHT + 2 * DEPTH,
    cells: (radius + 0.58) * CELL_WIDTH,
  };
}

/** @param {{radius: number, components: Components}} props */
export function Background({ radius, components: { radii, start_symbols } }) {
  const edge = outerEdge(radius, radii);
  const cells = cellsWithin(radius);
  const closed = radii.filter((each) => each > radius);
  return h(
    "g",
    null,
    [3, 2.2, 1.5].map((drop) => layer("ing-shadow", edge + 0.02 * drop, DEPTH * (0.5 + drop / 2))),
    layer("ing-side", edge, DEPTH),
    layer("ing-rim", edge),
    closed.toReversed().map((each) => band(each, radius, radii.indexOf(each))),
    layer("ing-surface", radius + MARGIN),
    grain(edge),
    radii.map((each, zone) => {
      const inZone = (/** @type {string} */ cell) =>
        ring(cell) <= each && ring(cell) > (radii[zone - 1] ?? -1);
      return emptyCells(cells.filter(inZone), zone);
    }),
    h("g", { class: "ing-cell-names" }, cells.map(cellName)),
    Object.entries(start_symbols).map(([cell, colour]) => startSymbol(cell, colour)),
  );
}

/**
 * @param {number} radius
 * @param {number[]} radii
 */
function outerEdge(radius, radii) {
  return radius + MARGIN + (Math.max(...radii) - radius) * BAND + RIM;
}

/** @param {number} rings */
function layerPath(rings) {
  const corners = polygon(6, (at) => polar(60 * at, rings * CELL_WIDTH));
  return polygonPath(corners, 0.9);
}

/**
 * @param {string} name
 * @param {number} rings
 * @param {number} [drop]
 */
function layer(name, rings, drop = 0) {
  return h("path", { class: name, d: layerPath(rings), transform: `translate(0 ${drop})` });
}

/**
 * Plain strokes, since a noise filter would be worked out again at every step of a pinch.
 * @param {number} rings
 */
function grain(rings) {
  const reach = rings * CELL_WIDTH;
  const fibres = Array.from({ length: FIBRES }, (_, at) => {
    const y = reach * ((2 * (at + 0.45 * Math.sin(at * at))) / FIBRES - 1);
    const bow = 0.3 * Math.sin(at * 0.7);
    const d = `M${-reach} ${y}q${reach / 2} ${bow} ${reach} 0t${reach} 0`;
    return h("path", { d, "stroke-width": 0.06 + 0.045 * Math.sin(at * 2.3) });
  });
  return h(
    "g",
    { class: "ing-grain", "clip-path": "url(#ing-outline)" },
    h("clipPath", { id: "ing-outline" }, h("path", { d: layerPath(rings) })),
    fibres,
  );
}

/**
 * A perimeter for more players than are here: a stud for each cell, and how many it takes.
 * @param {number} perimeter
 * @param {number} radius
 * @param {number} zone
 */
function band(perimeter, radius, zone) {
  const edge = radius + MARGIN + (perimeter - radius) * BAND;
  const middle = edge - BAND / 2;
  const label = { x: 0, y: middle * ROW_HEIGHT };
  const studs = cellsWithin(perimeter)
    .filter((cell) => ring(cell) === perimeter && !isCorner(cell))
    .map(centre)
    .map(({ x, y }) => ({ x: (x * middle) / perimeter, y: (y * middle) / perimeter }))
    .filter(({ x, y }) => Math.hypot(x - label.x, y - label.y) > 0.5);
  return h(
    "g",
    { class: `ing-zone-${zone}` },
    layer("ing-band", edge),
    h("path", { class: "ing-studs", d: studs.map((stud) => hexagonPath(0.16, stud)).join("") }),
    translated(label, { class: "ing-engraved" }, svgText(number(MIN_PLAYERS + zone), 0.5)),
  );
}

/** @param {string} cell */
function isCorner(cell) {
  const { q, r } = axial(cell);
  return q * r * (q + r) === 0;
}

/**
 * @param {string[]} cells
 * @param {number} zone
 */
function emptyCells(cells, zone) {
  const all = (/** @type {number} */ size, /** @type {number} */ drop) =>
    cells
      .map(centre)
      .map(({ x, y }) => hexagonPath(size, { x, y: y + drop }))
      .join("");
  return h(
    "g",
    { class: `ing-zone-${zone}` },
    h("path", { class: "ing-cell-lip", d: all(0.92, 0.04) }),
    h("path", { class: "ing-cell-wall", d: all(0.92, 0) }),
    h("path", { class: "ing-cell", d: all(0.875, 0.045) }),
  );
}

/** @param {string} cell */
function cellName(cell) {
  return translated(polar(90, 0.4, centre(cell)), {}, svgText(cell, 0.42));
}
