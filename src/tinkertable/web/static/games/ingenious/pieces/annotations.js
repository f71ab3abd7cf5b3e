// What is drawn over the pieces to explain them: lines, points, and rings round cells and tiles.

import { number } from "../../../i18n.js";
import { h } from "../../../vendor/preact.js";
import { CELL_WIDTH, centre, directionTo, polar } from "../model/geometry.js";
import { hexagonPath, label, PAINT, shape, shapeIcon, tilePath, translated } from "./tile.js";

/** @import { Half } from "#server/ingenious" */
/** @import { HalfTile } from "../types.js" */

const LOOP_WIDTH = 1.44;

/**
 * Draws a loop round each line that counts, as in a word search.
 * @param {Half[]} halves
 */
export function lineLoops(halves) {
  return halves.flatMap(({ cell, lines }) =>
    lines.map((line) => {
      const loop = {
        x: -LOOP_WIDTH / 2,
        y: -LOOP_WIDTH / 2,
        width: line.length * CELL_WIDTH + LOOP_WIDTH,
        height: LOOP_WIDTH,
        rx: LOOP_WIDTH / 2,
        transform: `rotate(${60 * directionTo(cell, line[0])})`,
      };
      return translated(centre(cell), { class: "ing-line" }, outlinedStroke("rect", loop));
    }),
  );
}

/**
 * Labels each half that scores, at its corner farthest from the other half.
 * @param {Half[]} halves
 */
export function pointLabels(halves) {
  return halves.flatMap(({ cell, colour, points }, at) => {
    if (!points) return [];
    const away = 60 * directionTo(halves[1 - at].cell, cell);
    const [one, other] = [-30, 30].map((side) => polar(away + side, 1.15, centre(cell)));
    const disc = h("circle", { r: 0.52, stroke: PAINT[colour].face });
    const sum = label(`+${number(points)}`, 0.56, disc);
    return translated(one.y < other.y ? one : other, { class: "ing-points" }, sum);
  });
}

/**
 * @param {HalfTile[]} halves
 * @param {string} name
 */
export function tileRing([first, second], name) {
  const d = tilePath(directionTo(first.cell, second.cell), 1);
  return translated(centre(first.cell), { class: name }, outlinedStroke("path", { d }));
}

/**
 * @param {string} cell
 * @param {string} name
 */
export function cellRing(cell, name) {
  return translated(
    centre(cell),
    { class: name },
    outlinedStroke("path", { d: hexagonPath(0.98) }),
  );
}

/** @param {HalfTile} half */
export function faintShape({ cell, colour }) {
  return translated(centre(cell), { opacity: 0.6 }, shape(colour, { fill: PAINT[colour].face }));
}

/**
 * A pin on a tile's joint, with the number of the seat that laid it.
 * @param {HalfTile[]} halves
 * @param {number} seat
 */
export function seatPin([first, second], seat) {
  const joint = polar(
    60 * directionTo(first.cell, second.cell),
    CELL_WIDTH / 2,
    centre(first.cell),
  );
  const pin = label(number(seat + 1), 0.48, h("circle", { r: 0.29 }));
  return translated(joint, { class: "ing-pin" }, pin);
}

/**
 * @param {string} colour
 * @param {number} gain
 * @param {string} [spoken] for screen readers
 */
export function gainChip(colour, gain, spoken) {
  const hidden = spoken && h("span", { class: "visually-hidden" }, spoken);
  return h(
    "span",
    { class: "ing-chip", dir: "ltr" },
    shapeIcon(colour),
    `+${number(gain)}`,
    hidden,
  );
}

/**
 * A stroke over a wider one in the opposite tone, which shows on any paint.
 * @param {"rect" | "path"} tag
 * @param {Record<string, unknown>} attributes
 */
function outlinedStroke(tag, attributes) {
  return ["ing-stroke-outer", "ing-stroke-inner"].map((name) =>
    h(tag, { ...attributes, class: name }),
  );
}
