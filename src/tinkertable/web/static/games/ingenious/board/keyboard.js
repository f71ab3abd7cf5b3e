// Playing by keyboard.

import { el } from "../../../dom.js";
import { cellsAcross, centre, EAST, nearest, neighbour, WEST } from "../model/geometry.js";
import { spotsOf } from "../model/selection.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Field } from "./grid.js" */
/** @import { Hand } from "../model/selection.js" */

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
 * @param {Hand} hand
 * @param {Field} field
 * @param {Actions} actions
 * @param {AbortSignal} signal
 */
export function listenToKeys(root, hand, field, actions, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const { target } = event;
    const ours = target === document.body || (target instanceof Node && root.contains(target));
    if (!ours || root.closest("[inert]") || event.ctrlKey || event.metaKey || event.altKey) return;
    const action =
      anywhere(event, hand, field, actions) ??
      (target === field.surface ? onBoard(event, hand, actions) : undefined);
    if (!action) return;
    event.preventDefault();
    action();
    if (hand.cell) field.camera.reveal(centre(hand.cell));
  };
  document.addEventListener("keydown", listener, { signal });
}

/**
 * The N and S keys, for a screen reader on a phone, which has none.
 * @param {Hand} hand
 * @param {Translate} t
 */
export function jumpButtons(hand, t) {
  return Object.entries({ next_place: jumpToPlace, next_score: jumpToScore }).map(
    ([name, jump]) => {
      const onclick = () => hand.slot !== null && jump(hand, 1);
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
 * @param {Hand} hand
 */
export function startOnBoard(hand) {
  if (hand.slot === null || hand.fitted) return;
  const from = centre(hand.cell ?? MIDDLE);
  hand.aim(nearest(hand.placesFor(hand.slot), from, Number.POSITIVE_INFINITY), true);
}

/**
 * @param {KeyboardEvent} event
 * @param {Hand} hand
 * @param {Field} field
 * @param {Actions} actions
 * @returns {(() => void) | undefined}
 */
function anywhere(event, hand, { camera }, actions) {
  const key = latinKey(event);
  const way = event.shiftKey ? -1 : 1;
  if (key === "+" || key === "=") return () => camera.zoomBy(ZOOM_STEP);
  if (key === "-") return () => camera.zoomBy(1 / ZOOM_STEP);
  if (hand.offer && /^[1-6]$/.test(key)) return () => actions.take(Number(key) - 1);
  if (hand.slot === null) return undefined;
  return {
    r: () => hand.rotate(way),
    f: () => hand.flip(),
    n: () => jumpToPlace(hand, way),
    s: () => jumpToScore(hand, way),
    Escape: () => hand.putBack(),
  }[key];
}

/**
 * @param {KeyboardEvent} event
 * @param {Hand} hand
 * @param {Actions} actions
 * @returns {(() => void) | undefined}
 */
function onBoard({ key, repeat }, hand, actions) {
  if (key === "Enter" || key === " ") {
    if (repeat) return () => {};
    return hand.fitted ? actions.place : () => actions.take(hand.slot ?? 0);
  }
  if (!Object.hasOwn(ARROWS, key)) return undefined;
  const steps = hand.cell ? ARROWS[key](hand.cell) : [MIDDLE];
  return () => hand.aim(steps.find((cell) => hand.cells.includes(cell)) ?? hand.cell, true);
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
 * @param {Hand} hand
 * @param {1 | -1} way
 */
function cellsOnward(hand, way) {
  const cells = way === 1 ? hand.cells : hand.cells.toReversed();
  const after = cells.indexOf(hand.cell ?? "") + 1;
  return [...cells.slice(after), ...cells.slice(0, after)];
}

/**
 * @param {Hand} hand
 * @param {1 | -1} way
 */
function jumpToPlace(hand, way) {
  hand.aim(cellsOnward(hand, way).find((cell) => hand.fitOn(cell)) ?? hand.cell, true);
}

/**
 * Moves to the next cell where either half would score, and puts that half on it.
 * @param {Hand} hand
 * @param {1 | -1} way
 */
function jumpToScore(hand, way) {
  const [first, second] = hand.grip.colours;
  for (const cell of cellsOnward(hand, way)) {
    const lines = (/** @type {string} */ colour) =>
      hand.offer?.linesFrom({ cell, colour }).flat().length ?? 0;
    const colours = lines(second) > lines(first) ? second + first : first + second;
    const grip = lines(colours[0]) && hand.fitOn(cell, { ...hand.grip, colours });
    if (grip) return hand.hold(spotsOf(grip, cell));
  }
}
