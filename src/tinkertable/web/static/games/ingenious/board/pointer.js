// Mouse, pen and fingers. They only move the selected tile; a finger never plays it.

import { createRef, h } from "../../../vendor/preact.js";
import { centre, distance, nearest } from "../model/geometry.js";
import { tile } from "../pieces/tile.js";

/** @import { Selection } from "../model/selection.js" */
/** @import { Actions, Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */

// In pixels: how far a tap may wander, and how far above a finger its tile is dragged.
const TAP_SLOP = 8;
const FINGER_LIFT = 44;
// In units: how far a tile jumps to a cell where it fits.
const SNAP = 1.45;
// A touchpad sends a stream of small wheel events, which should turn a tile only now and then.
const WHEEL_NOTCH = 40;
const WHEEL_REST_MS = 120;
const DOUBLE_CLICK_MS = 500;

/**
 * @typedef {object} Press
 * @property {number} id
 * @property {Point} start
 * @property {number | null} slot the place on the rack where it began
 * @property {boolean} bySecondHalf
 * @property {boolean} onTile whether it began on the tile that lies ready on the board
 * @property {"still" | "dragging" | "panning"} doing
 */

/**
 * The tile under the pointer, while it fits nowhere. The pointer moves it without a render.
 * @param {{pointer: PointerInput, selection: Selection, camera: Camera}} props
 */
export function DraggedTile({ pointer, selection: { slot, orientation, fitted }, camera }) {
  const hidden = !pointer.isDragging || slot === null || !!fitted;
  const size = 6 * camera.scale;
  const box = { viewBox: "-3 -3 6 6", width: size, height: size, "aria-hidden": true };
  const svg = !hidden && h("svg", box, tile(orientation.colours, orientation.direction));
  return h("div", { ref: pointer.draggedTile, class: "ing-dragged", hidden }, svg);
}

export class PointerInput {
  /** @type {{current: HTMLElement | null}} */
  draggedTile = createRef();
  rackListeners = {
    onPointerDown: this.#downOnRack.bind(this),
    onClickCapture: this.#dropClickAfterDrag.bind(this),
    onWheel: this.#onWheel.bind(this),
  };
  gridListeners = {
    onPointerDown: this.#downOnBoard.bind(this),
    onPointerMove: this.#hover.bind(this),
    onPointerLeave: this.#leave.bind(this),
    onContextMenu: this.#rightClick.bind(this),
    onWheel: this.#onWheel.bind(this),
  };
  /** @type {Press | null} */
  #press = null;
  /** @type {Map<number, Point>} the pointers that are down on the board */
  #pointers = new Map();
  #wheel = { rolled: 0, turnedAt: 0 };
  #dragged = false;
  /** When a click on the board last brought a tile that the player had not chosen. */
  #offeredAt = Number.NEGATIVE_INFINITY;
  #selection;
  #camera;
  #actions;

  /**
   * @param {Selection} selection
   * @param {Camera} camera
   * @param {Actions} actions
   * @param {AbortSignal} signal
   */
  constructor(selection, camera, actions, signal) {
    this.#selection = selection;
    this.#camera = camera;
    this.#actions = actions;
    addEventListener("pointermove", (event) => this.#move(event), { signal });
    addEventListener("pointerup", (event) => this.#up(event), { signal });
    addEventListener("pointercancel", (event) => this.#up(event), { signal });
  }

  get isDragging() {
    return this.#press?.doing === "dragging";
  }

  /** @param {PointerEvent} event */
  #downOnRack(event) {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    this.#dragged = false;
    if (!button || event.button !== 0 || !event.isPrimary || !this.#selection.legal) return;
    const box = button.getBoundingClientRect();
    const bySecondHalf = event.y > box.y + box.height * 0.55;
    this.#begin(event, { slot: Number(button.dataset.slot), bySecondHalf, onTile: false });
  }

  /** @param {PointerEvent} event */
  #downOnBoard(event) {
    if (event.button !== 0) return;
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, pixelOf(event));
    if (!event.isPrimary) {
      this.#endPress();
      return;
    }
    const cell = this.#cellUnder(pixelOf(event));
    const placement = this.#selection.settled ? (this.#selection.placement ?? []) : [];
    const half = placement.findIndex((each) => each.cell === cell);
    this.#begin(event, { slot: null, bySecondHalf: half === 1, onTile: half >= 0 });
  }

  /**
   * @param {PointerEvent} event
   * @param {Pick<Press, "slot" | "bySecondHalf" | "onTile">} where
   */
  #begin(event, where) {
    this.#press = { id: event.pointerId, start: pixelOf(event), doing: "still", ...where };
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const { settled, slot } = this.#selection;
    if (event.pointerType === "touch" || event.buttons || settled || slot === null) return;
    this.#selection.aim(this.#cellFor(pixelOf(event)), false);
  }

  #leave() {
    if (!this.#press && !this.#selection.settled) this.#selection.aim(null, false);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [press, pixel] = [this.#press, pixelOf(event)];
    const before = this.#pointers.get(event.pointerId);
    if (before) this.#pointers.set(event.pointerId, pixel);
    if (press?.id !== event.pointerId) {
      if (before && !press) this.#pinch(event.pointerId, before, pixel);
      return;
    }
    if (press.doing === "still" && distance(pixel, press.start) > TAP_SLOP) this.#startDrag(press);
    if (press.doing === "dragging") this.#drag(event, press);
    if (press.doing === "panning" && before) this.#camera.pan(offset(before, pixel));
  }

  /** @param {Press} press */
  #startDrag(press) {
    const selection = this.#selection;
    const grabs = press.slot !== null || press.onTile;
    press.doing =
      grabs || (selection.slot !== null && this.#camera.zoom === 1) ? "dragging" : "panning";
    if (press.slot !== null) {
      this.#dragged = true;
      selection.clear();
      selection.select(press.slot, press.bySecondHalf);
    } else if (press.bySecondHalf) {
      selection.holdOtherHalf();
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {Press} press
   */
  #drag(event, press) {
    const lifted = event.pointerType === "touch" && press.slot !== null;
    const pixel = { x: event.x, y: event.y - (lifted ? FINGER_LIFT : 0) };
    const dragged = this.draggedTile.current;
    const origin = dragged?.parentElement?.getBoundingClientRect() ?? { x: 0, y: 0 };
    dragged?.style.setProperty("translate", `${pixel.x - origin.x}px ${pixel.y - origin.y}px`);
    this.#selection.aim(this.#camera.contains(pixel) ? this.#cellFor(pixel) : null, false);
  }

  /**
   * Two fingers zoom about the one that is still; the one that remains pans.
   * @param {number} id
   * @param {Point} before
   * @param {Point} now
   */
  #pinch(id, before, now) {
    const camera = this.#camera;
    const other = [...this.#pointers].find(([each]) => each !== id)?.[1];
    if (!other) {
      camera.pan(offset(before, now));
      return;
    }
    const middle = { x: (before.x + other.x) / 2, y: (before.y + other.y) / 2 };
    const factor = distance(now, other) / Math.max(distance(before, other), 1);
    camera.zoomBy(factor, camera.toBoard(middle));
    camera.pan({ x: (now.x - before.x) / 2, y: (now.y - before.y) / 2 });
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    this.#pointers.delete(event.pointerId);
    if (press?.id !== event.pointerId) return;
    this.#endPress();
    if (press.doing === "still" && press.slot === null && event.type === "pointerup") {
      this.#tap(event, press);
    }
  }

  #endPress() {
    const { cell } = this.#selection;
    const wasDragging = this.isDragging;
    this.#press = null;
    if (wasDragging && cell) {
      this.#actions.focusGrid();
      this.#actions.selectCell(cell);
    }
    if (wasDragging) this.#actions.refresh();
  }

  /**
   * @param {PointerEvent} event
   * @param {Press} press
   */
  #tap(event, press) {
    const cell = this.#cellFor(press.start);
    if (this.#selection.slot === null) this.#offeredAt = event.timeStamp;
    const deliberate = event.timeStamp - this.#offeredAt > DOUBLE_CLICK_MS;
    if (cell && this.#selection.pointing) this.#actions.selectCell(cell);
    else if (press.onTile && event.pointerType === "mouse" && deliberate) this.#actions.place();
    else if (press.onTile) this.#selection.rotate(1);
    else if (cell) this.#actions.selectCell(cell);
    else this.#selection.aim(null, false);
  }

  /** @param {MouseEvent} event */
  #dropClickAfterDrag(event) {
    if (this.#dragged && event.detail > 0) event.stopPropagation();
  }

  /** @param {MouseEvent} event */
  #rightClick(event) {
    if (this.#selection.slot === null) return;
    event.preventDefault();
    // A long press asks for the menu too.
    if (this.#pointers.size === 0) this.#selection.flip();
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    const camera = this.#camera;
    if (event.ctrlKey) {
      event.preventDefault();
      camera.zoomBy(Math.exp(-event.deltaY / 200), camera.toBoard(pixelOf(event)));
    } else if (this.#selection.slot !== null) {
      event.preventDefault();
      this.#rotateByWheel(event);
    }
  }

  /** @param {WheelEvent} event */
  #rotateByWheel({ deltaY, deltaMode, timeStamp }) {
    const wheel = this.#wheel;
    if (timeStamp - wheel.turnedAt < WHEEL_REST_MS) return;
    wheel.rolled += deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * WHEEL_NOTCH;
    if (Math.abs(wheel.rolled) < WHEEL_NOTCH) return;
    this.#selection.rotate(wheel.rolled > 0 ? 1 : -1);
    this.#wheel = { rolled: 0, turnedAt: timeStamp };
  }

  /** @param {Point} pixel */
  #cellUnder(pixel) {
    return nearest(this.#selection.cells, this.#camera.toBoard(pixel), 1);
  }

  /**
   * Finds the cell that is meant: one close by where the tile fits, or else the one pointed at.
   * @param {Point} pixel
   */
  #cellFor(pixel) {
    const [selection, point] = [this.#selection, this.#camera.toBoard(pixel)];
    const close = selection.cells.filter((cell) => distance(centre(cell), point) < SNAP);
    const fitting = selection.slot === null ? [] : close.filter((cell) => selection.fitOn(cell));
    return nearest(fitting, point, SNAP) ?? nearest(close, point, 1);
  }
}

/** @param {MouseEvent} event */
function pixelOf({ clientX, clientY }) {
  return { x: clientX, y: clientY };
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function offset(from, to) {
  return { x: to.x - from.x, y: to.y - from.y };
}
