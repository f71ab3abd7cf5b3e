// The names of the cells, as hints and the log give them: round the edge, and in the cells.

import { h } from "../../../vendor/preact.js";
import {
  cellsWithin,
  centre,
  EAST,
  neighbour,
  polar,
  ring,
  rotateDirection,
  SOUTH_EAST,
} from "../model/geometry.js";
import { turnCell } from "../model/turning.js";
import { label, translated } from "./tile.js";

// Letters run down to the right, so each stands up and to the left of its line of cells.
const NORTH_WEST = SOUTH_EAST + 3;

/**
 * A letter at the head of each slanting line, with a tick along it, and a number after each row.
 * @param {{radius: number, side: number}} props
 */
export function EdgeLabels({ radius, side }) {
  const [up, across] = [NORTH_WEST, EAST].map((direction) => rotateDirection(direction, side));
  const nameOf = (/** @type {string} */ cell) => turnCell(cell, -side);
  /** @param {number} direction */
  const lastCells = (direction) =>
    cellsWithin(radius).filter((cell) => ring(neighbour(cell, direction)) > radius);
  /** @type {(cell: string, direction: number, length: number) => {x: number, y: number}} */
  const beyond = (cell, direction, length) => polar(60 * direction, length, centre(cell));
  const heads = lastCells(up);
  const ticks = heads.map((cell) => {
    const [from, to] = [0.8, 1.1].map((length) => beyond(cell, up, length));
    return `M${from.x} ${from.y}L${to.x} ${to.y}`;
  });
  return h(
    "g",
    { class: "ing-edge-labels" },
    h("path", { d: ticks.join("") }),
    heads.map((cell) => translated(beyond(cell, up, 1.58), {}, label(nameOf(cell)[0], 0.55))),
    lastCells(across).map((cell) => {
      const row = nameOf(cell).slice(1);
      return translated(
        beyond(cell, across, side || row.length > 1 ? 1.5 : 1.3),
        {},
        label(row, 0.55),
      );
    }),
  );
}

/**
 * Each cell's name: in its middle while it is free, and then under its shape.
 * @param {{radius: number, covered: Set<string>, side: number}} props
 */
export function CellNames({ radius, covered, side }) {
  const names = cellsWithin(radius).map((cell) => {
    const [drop, style] = covered.has(cell) ? [0.62, "ing-covered-name"] : [0.04, "ing-free-name"];
    return translated(
      polar(90, drop, centre(cell)),
      { class: style },
      label(turnCell(cell, -side), 0.38),
    );
  });
  return h("g", { class: "ing-cell-names" }, names);
}
