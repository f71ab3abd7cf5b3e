// The empty board: its rim, its three perimeters, its coordinates, and the start symbols.

import { h } from "../../../vendor/preact.js";
import { CELL_WIDTH, cellsWithin, centre, polar, ROW_HEIGHT, ring } from "../model/geometry.js";
import { EdgeLabels } from "./coordinates.js";
import { hexagonPath, polygon, polygonPath, startSymbol } from "./tile.js";

/** @import { Components } from "#server/ingenious" */

// In rings. The margin holds the coordinates. A perimeter that is not in play shrinks to a band,
// to leave the screen to the game.
const MARGIN = 1.3;
const BAND = 0.12;
const RIM = 0.22;
const DEPTH = 0.36;
const FIBRES = 90;

/**
 * How far the board reaches from its centre, and how much of that is cells and coordinates.
 * @param {number} radius
 * @param {Components} components
 */
export function extent(radius, { radii }) {
  const rings = outerEdge(radius, radii);
  return {
    x: rings * CELL_WIDTH,
    y: rings * ROW_HEIGHT + 1.5 * DEPTH,
    cells: (radius + 1) * CELL_WIDTH,
  };
}

/** @param {{radius: number, components: Components, side?: number, named?: boolean}} props */
export function Background({ radius, components, side = 0, named = true }) {
  const { radii, start_symbols } = components;
  const edge = outerEdge(radius, radii);
  const cells = cellsWithin(radius);
  const closed = radii.filter((each) => each > radius);
  return h(
    "g",
    null,
    [3, 2.2, 1.5].map((drop) => layer("ing-shadow", edge + 0.02 * drop, DEPTH * (0.5 + drop / 2))),
    layer("ing-side", edge, DEPTH),
    layer("ing-rim", edge),
    closed
      .toReversed()
      .map((each) =>
        layer(`ing-band ing-zone-${radii.indexOf(each)}`, radius + MARGIN + (each - radius) * BAND),
      ),
    layer("ing-surface", radius + MARGIN),
    grain(edge),
    radii.map((each, zone) => {
      const inZone = (/** @type {string} */ cell) =>
        ring(cell) <= each && ring(cell) > (radii[zone - 1] ?? -1);
      return emptyCells(cells.filter(inZone), zone);
    }),
    named && h(EdgeLabels, { radius, side }),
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
