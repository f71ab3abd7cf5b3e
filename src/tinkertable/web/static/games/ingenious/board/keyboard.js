// Playing by keyboard.

import { el } from "../../../dom.js";
import { cellsAcross, centre, EAST, nearest, neighbour, WEST } from "../model/geometry.js";
import { placementOf } from "../model/selection.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Selection } from "../model/selection.js" */

/** @typedef {{take: (slot: number) => void, place: () => void}} Actions */

const ZOOM_STEP = 1.4;
const MIDDLE = "h8";

/** @type {Record<string, (cell: string) => string[]>} */
const ARROWS = {
  ArrowLeft: (cell) => [neighbour(cell, WEST)],
  ArrowRight: (cell) => [neighbour(cell, EAST)],
  ArrowUp: (cell) => cellsAcross(cell, -1),
  ArrowDown: (cell) => cellsAcross(cell, 1),
};

/**
 * @param {HTMLElement} root
 * @param {Selection} selection
 * @param {Grid} grid
 * @param {Actions} actions
 * @param {AbortSignal} signal
 */
export function listenToKeys(root, selection, grid, actions, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const { target } = event;
    const ours = target === document.body || (target instanceof Node && root.contains(target));
    if (!ours || root.closest("[inert]") || event.ctrlKey || event.metaKey || event.altKey) return;
    const action =
      shortcutAction(event, selection, grid, actions) ??
      (target === grid.surface ? gridAction(event, selection, actions) : undefined);
    if (!action) return;
    event.preventDefault();
    action();
    if (selection.cell) grid.camera.reveal(centre(selection.cell));
  };
  document.addEventListener("keydown", listener, { signal });
}

/**
 * The N and S keys, for a screen reader on a phone, which has none.
 * @param {Selection} selection
 * @param {Translate} t
 */
export function jumpButtons(selection, t) {
  return Object.entries({ next_place: jumpToPlace, next_score: jumpToScore }).map(
    ([name, jump]) => {
      const onclick = () => selection.slot !== null && jump(selection, 1);
      return el(
        "button",
        { type: "button", class: "visually-hidden", tabindex: -1, onclick },
        t(`button.${name}`),
      );
    },
  );
}

/**
 * Puts a tile that was taken by keyboard where it fits, as near the middle as may be.
 * @param {Selection} selection
 */
export function startOnBoard(selection) {
  if (selection.slot === null || selection.fitted) return;
  const from = centre(selection.cell ?? MIDDLE);
  selection.aim(nearest(selection.placesFor(selection.slot), from, Number.POSITIVE_INFINITY), true);
}

/**
 * @param {KeyboardEvent} event
 * @param {Selection} selection
 * @param {Grid} field
 * @param {Actions} actions
 * @returns {(() => void) | undefined}
 */
function shortcutAction(event, selection, { camera }, actions) {
  const key = latinKey(event);
  const way = event.shiftKey ? -1 : 1;
  if (key === "+" || key === "=") return () => camera.zoomBy(ZOOM_STEP);
  if (key === "-") return () => camera.zoomBy(1 / ZOOM_STEP);
  if (selection.legal && /^[1-6]$/.test(key)) return () => actions.take(Number(key) - 1);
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
 * @param {Selection} selection
 * @param {Actions} actions
 * @returns {(() => void) | undefined}
 */
function gridAction({ key, repeat }, selection, actions) {
  if (key === "Enter" || key === " ") {
    if (repeat) return () => {};
    return selection.fitted ? actions.place : () => actions.take(selection.slot ?? 0);
  }
  if (!Object.hasOwn(ARROWS, key)) return undefined;
  const steps = selection.cell ? ARROWS[key](selection.cell) : [MIDDLE];
  return () =>
    selection.aim(steps.find((cell) => selection.cells.includes(cell)) ?? selection.cell, true);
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
 * Lists all cells in reading order, from the one after the hand's and round again.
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
  selection.aim(
    cellsAfter(selection, way).find((cell) => selection.fitOn(cell)) ?? selection.cell,
    true,
  );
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
