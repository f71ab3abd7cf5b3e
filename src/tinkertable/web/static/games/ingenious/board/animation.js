// Animates a placement: the tile drops, points run in along its lines, and fly to their tracks.

import { h } from "../../../vendor/preact.js";
import { useLayoutEffect, useRef } from "../../../vendor/preact-hooks.js";
import { centre } from "../model/geometry.js";
import { gainChip, lineLoops, pointLabels } from "../pieces/annotations.js";
import { PAINT } from "../pieces/tile.js";

/** @import { Half } from "#server/ingenious" */
/** @import { Host } from "../../../types.js" */
/** @import { Entry, Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { MoveAnimation } from "./scene.js" */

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

/**
 * @param {{element: HTMLElement, camera: Camera, host: Host,
 *   show: (changes: Partial<MoveAnimation>) => void}} stage
 * @param {Entry} entry whose tile is the last on the board
 * @param {number} team
 * @param {boolean} isOwn the player's own tile is already lying there, and so does not drop
 */
export async function animatePlacement({ element, camera, host, show }, entry, team, isOwn) {
  const { halves, gains } = entry.effects;
  camera.reveal(centre(halves[0].cell));
  if (!isOwn) {
    const tile = element.querySelector(".ing-tiles > :last-child > g");
    const keyframes = { opacity: [0, 1, 1], translate: ["0 -1.4px", "0 0"], scale: [1.25, 1] };
    tile?.animate(keyframes, { duration: DROP_MS, easing: "ease-in" });
    await pause(DROP_MS);
  }
  host.sound("place");
  if (!halves.some(({ points }) => points)) return;
  const longest = Math.max(...halves.flatMap(({ lines }) => lines.map((line) => line.length)));
  show({ lines: "counting" });
  await pause(RUN_MS + longest * RUN_PER_CELL_MS);
  const origin = element.firstElementChild?.getBoundingClientRect() ?? { x: 0, y: 0 };
  const flights = Object.entries(gains).flatMap(([colour, gain]) => {
    const marker = element.querySelector(`[data-team="${team}"] [data-marker="${colour}"]`);
    const box = marker?.getBoundingClientRect();
    if (!box?.width) return [];
    const { cell } = halves.find((half) => half.colour === colour) ?? halves[0];
    const ends = [
      camera.toScreen(centre(cell)),
      { x: box.x + box.width / 2, y: box.y + box.height / 2 },
    ];
    const [from, to] = ends.map(({ x, y }) => ({ x: x - origin.x, y: y - origin.y }));
    return { colour, gain, from, to };
  });
  show({ lines: "counted", flights });
  await pause(FLIGHT_MS);
  if (Object.keys(gains).length) host.sound("score");
}

/**
 * Sends a spark from each hexagon that counts to the half that it counts for, then gives the sums.
 * @param {{halves: Half[], counted: boolean}} props
 */
export function ScoringLines({ halves, counted }) {
  const sparks = halves.flatMap((half) =>
    half.lines.flatMap((line) => line.map((cell, at) => h(Spark, { cell, half, steps: at + 1 }))),
  );
  return [lineLoops(halves), counted ? pointLabels(halves) : sparks];
}

/** @param {{cell: string, half: Half, steps: number}} props */
function Spark({ cell, half, steps }) {
  const ref = useTravel(
    centre(cell),
    centre(half.cell),
    RUN_MS + steps * RUN_PER_CELL_MS,
    "ease-in",
  );
  return h("circle", { ref, class: "ing-spark", r: 0.3, stroke: PAINT[half.colour].side });
}

/** @param {{colour: string, gain: number, from: Point, to: Point}} props */
export function Flight({ colour, gain, from, to }) {
  const ref = useTravel(from, to, FLIGHT_MS, "cubic-bezier(0.6, 0, 0.4, 1)");
  return h("div", { ref, class: "ing-flight", "aria-hidden": true }, gainChip(colour, gain));
}

/**
 * Gives a ref whose element travels between two points as soon as it appears.
 * @param {Point} from
 * @param {Point} to
 * @param {number} duration
 * @param {string} easing
 */
function useTravel(from, to, duration, easing) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const translate = [from, to].map(({ x, y }) => `${x}px ${y}px`);
    ref.current?.animate({ translate }, { duration, easing, fill: "forwards" });
  }, []);
  return ref;
}
