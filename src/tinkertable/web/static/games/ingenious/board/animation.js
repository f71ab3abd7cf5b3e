// A placement in motion: the tile drops, points run in along its lines, and fly to their tracks.

import { el, fill, svg } from "../../../dom.js";
import { number } from "../../../i18n.js";
import { centre } from "../model/geometry.js";
import { lineLoops, pointLabels } from "../pieces/annotations.js";
import { PAINT, shapeIcon } from "../pieces/tile.js";

/** @import { Grid } from "./grid.js" */
/** @import { Half, Point } from "../types.js" */

const DROP_MS = 200;
const RUN_MS = 260;
const RUN_PER_CELL_MS = 45;
const FLIGHT_MS = 340;

/**
 * Waits by the clock: an animation's own promise may never settle in a hidden tab.
 * @param {number} milliseconds
 */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {Element | null | undefined} piece */
export function drop(piece) {
  const frames = { opacity: [0, 1, 1], translate: ["0 -1.4px", "0 0"], scale: [1.25, 1] };
  piece?.animate(frames, { duration: DROP_MS, easing: "ease-in" });
  return pause(DROP_MS);
}

/**
 * Sends a spark from each hexagon that counts to the half that it counts for.
 * @param {Grid} field
 * @param {Half[]} halves
 */
export async function runLines({ overlay }, halves) {
  const longest = Math.max(...halves.flatMap(({ lines }) => lines.map((line) => line.length)));
  const sparks = halves.flatMap((half) =>
    half.lines.flatMap((line) => line.map((cell, far) => spark(cell, half, far + 1))),
  );
  fill(overlay, lineLoops(halves), sparks);
  await pause(RUN_MS + longest * RUN_PER_CELL_MS);
  fill(overlay, lineLoops(halves), pointLabels(halves));
}

/**
 * @param {HTMLElement} root
 * @param {{colour: string, gain: number, from: Point, to: Element | undefined}[]} flights
 */
export async function fly(root, flights) {
  const origin = root.getBoundingClientRect();
  const at = (/** @type {Point} */ { x, y }) => `${x - origin.x}px ${y - origin.y}px`;
  const chips = flights.flatMap(({ colour, gain, from, to }) => {
    const box = to?.getBoundingClientRect();
    if (!box?.width) return [];
    const chip = el(
      "span",
      { class: "ing-chip", dir: "ltr" },
      shapeIcon(colour),
      `+${number(gain)}`,
    );
    const flier = root.appendChild(el("div", { class: "ing-flight", "aria-hidden": true }, chip));
    const end = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const timing = { duration: FLIGHT_MS, easing: "cubic-bezier(0.6, 0, 0.4, 1)" };
    flier.animate({ translate: [at(from), at(end)] }, { ...timing, fill: "forwards" });
    return flier;
  });
  await pause(FLIGHT_MS);
  for (const chip of chips) chip.remove();
}

/**
 * @param {string} cell
 * @param {Half} half
 * @param {number} far
 */
function spark(cell, half, far) {
  const dot = svg("circle", { class: "ing-spark", r: 0.3, stroke: PAINT[half.colour].side });
  const [from, to] = [cell, half.cell].map(centre).map(({ x, y }) => `${x}px ${y}px`);
  const duration = RUN_MS + far * RUN_PER_CELL_MS;
  dot.animate({ translate: [from, to] }, { duration, easing: "ease-in", fill: "forwards" });
  return dot;
}
