// Playing by keyboard.

import { cellsAcross, centre, EAST, nearest, neighbour, WEST } from "../model/geometry.js";
import { placementOf } from "../model/selection.js";

/** @import { Selection } from "../model/selection.js" */
/** @import { Actions } from "../types.js" */
/** @import { Camera } from "./camera.js" */

/** @typedef {{selection: Selection, camera: Camera, actions: Actions}} Context */

const ZOOM_STEP = 1.4;
const MIDDLE = "h8";

/** @type {Record<string, (cell: string) => string[]>} */
const ARROWS = {
  ArrowLeft: (cell) => [neighbour(cell, WEST)],
  ArrowRight: (cell) => [neighbour(cell, EAST)],
  ArrowUp: (cell) => cellsAcross(cell, -1),
  ArrowDown: (cell) => cellsAcross(cell, 1),
};

export const JUMPS = { next_place: jumpToPlace, next_score: jumpToScore };

/**
 * What a key does, if anything.
 * @param {KeyboardEvent} event
 * @param {boolean} onGrid whether the key is for the grid, and not for a control
 * @param {Context} context
 */
export function keyAction(event, onGrid, context) {
  return shortcutAction(event, context) ?? (onGrid ? gridAction(event, context) : undefined);
}

/**
 * Puts a tile that was selected by keyboard where it fits, as near the middle as may be.
 * @param {Selection} selection
 */
export function startOnBoard(selection) {
  if (selection.slot === null || selection.fitted) return;
  const from = centre(selection.cell ?? MIDDLE);
  selection.aim(nearest(selection.placesFor(selection.slot), from, Number.POSITIVE_INFINITY), true);
}

/**
 * @param {KeyboardEvent} event
 * @param {Context} context
 * @returns {(() => void) | undefined}
 */
function shortcutAction(event, { selection, camera, actions }) {
  const key = latinKey(event);
  const way = event.shiftKey ? -1 : 1;
  if (key === "+" || key === "=") return () => camera.zoomBy(ZOOM_STEP);
  if (key === "-") return () => camera.zoomBy(1 / ZOOM_STEP);
  if (selection.legal && /^[1-6]$/.test(key)) return () => actions.selectTile(Number(key) - 1);
  if (selection.slot === null) return undefined;
  return {
    r: () => selection.rotate(way),
    f: () => selection.flip(),
    n: () => jumpToPlace(selection, way),
    s: () => jumpToScore(selection, way),
    Escape: () => selection.clear(),
  }[key];
}

/**
 * @param {KeyboardEvent} event
 * @param {Context} context
 * @returns {(() => void) | undefined}
 */
function gridAction({ key, repeat }, { selection, actions }) {
  if (key === "Enter" || key === " ") {
    if (repeat) return () => {};
    return selection.fitted ? actions.place : () => actions.selectTile(selection.slot ?? 0);
  }
  if (!Object.hasOwn(ARROWS, key)) return undefined;
  const steps = selection.cell ? ARROWS[key](selection.cell) : [MIDDLE];
  const next = steps.find((cell) => selection.cells.includes(cell));
  return () => selection.aim(next ?? selection.cell, true);
}

/**
 * Reads a letter or digit by its place on the keyboard when the layout gives another script.
 * @param {KeyboardEvent} event
 */
function latinKey({ key, code }) {
  if (/^[a-z\d+=-]$/i.test(key)) return key.toLowerCase();
  return code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase() ?? key;
}

/**
 * Lists all cells in reading order, from the one after the selected one and round again.
 * @param {Selection} selection
 * @param {1 | -1} way
 */
function cellsAfter(selection, way) {
  const cells = way === 1 ? selection.cells : selection.cells.toReversed();
  const after = cells.indexOf(selection.cell ?? "") + 1;
  return [...cells.slice(after), ...cells.slice(0, after)];
}

/**
 * @param {Selection} selection
 * @param {1 | -1} way
 */
function jumpToPlace(selection, way) {
  const next = cellsAfter(selection, way).find((cell) => selection.fitOn(cell));
  selection.aim(next ?? selection.cell, true);
}

/**
 * Moves to the next cell where either half would score, and puts that half on it.
 * @param {Selection} selection
 * @param {1 | -1} way
 */
function jumpToScore(selection, way) {
  const [first, second] = selection.orientation.colours;
  for (const cell of cellsAfter(selection, way)) {
    const lines = (/** @type {string} */ colour) =>
      selection.legal?.linesFrom({ cell, colour }).flat().length ?? 0;
    const colours = lines(second) > lines(first) ? second + first : first + second;
    const orientation =
      lines(colours[0]) && selection.fitOn(cell, { ...selection.orientation, colours });
    if (orientation) return selection.selectPlacement(placementOf(orientation, cell));
  }
}
