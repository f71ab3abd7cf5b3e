// Which part of the board is in sight: zooming, panning, and turning pixels into units.

/** @import { Point } from "../types.js" */

const MAX_ZOOM = 3;
const BUTTON_ZOOM = 1.8;
const MIN_TEXT_PX = 11.2;
// Under so many pixels to the unit, a cell is narrower than its name.
const NAMED_SCALE = 15.5;
// A board this small gives up its rim at the sides, to make its cells larger.
const CRAMPED_SCALE = 20;

export class Camera {
  zoom = 1;
  #middle = { x: 0, y: 0 };
  #extent = { x: 1, y: 1, cells: 1 };
  #size = { width: 1, height: 1 };
  /** @type {SVGSVGElement | null} */
  #svg = null;
  #onZoom = (/** @type {boolean} */ _zoomed) => {};

  /**
   * Takes over an SVG's `viewBox`, which changes too often in a pinch to be rendered.
   * @param {HTMLElement} element which holds the SVG, and which it fills
   * @param {(zoomed: boolean) => void} onZoom
   * @returns {() => void} lets go of it
   */
  attach(element, onZoom) {
    this.#svg = element.querySelector("svg");
    this.#onZoom = onZoom;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width && contentRect.height) this.#size = contentRect;
      this.#apply();
    });
    observer.observe(element);
    return () => observer.disconnect();
  }

  /** Pixels to the unit. */
  get scale() {
    const { width, height } = this.#size;
    const across = width / 2 / this.#extent.x;
    const cropped = Math.min(width / 2 / this.#extent.cells, CRAMPED_SCALE);
    return Math.min(Math.max(across, cropped), height / 2 / this.#extent.y) * this.zoom;
  }

  /** @param {{x: number, y: number, cells: number}} extent */
  fit(extent) {
    this.#extent = extent;
    this.zoom = 1;
    this.#apply();
  }

  /** @param {Point} pixel in the browser's window */
  toBoard({ x, y }) {
    const origin = this.toScreen({ x: 0, y: 0 });
    return { x: (x - origin.x) / this.scale, y: (y - origin.y) / this.scale };
  }

  /** @param {Point} point */
  toScreen({ x, y }) {
    const box = this.#box();
    return {
      x: box.x + box.width / 2 + (x - this.#middle.x) * this.scale,
      y: box.y + box.height / 2 + (y - this.#middle.y) * this.scale,
    };
  }

  /** @param {Point} pixel */
  contains({ x, y }) {
    const box = this.#box();
    return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] the point of the board that stays where it is
   */
  zoomBy(factor, fixed = this.#middle) {
    const zoom = clamp(this.zoom * factor, 1, MAX_ZOOM);
    const kept = this.zoom / zoom;
    this.#middle = {
      x: fixed.x + (this.#middle.x - fixed.x) * kept,
      y: fixed.y + (this.#middle.y - fixed.y) * kept,
    };
    this.zoom = zoom;
    this.#apply();
  }

  /** @param {Point} [point] what to come closer to */
  toggle(point = this.#middle) {
    this.#middle = point;
    this.zoomBy(this.zoom > 1 ? 0 : Math.max(BUTTON_ZOOM, (NAMED_SCALE + 1) / this.scale));
  }

  /** @param {Point} pixels */
  pan({ x, y }) {
    this.#middle = { x: this.#middle.x - x / this.scale, y: this.#middle.y - y / this.scale };
    this.#apply();
  }

  /**
   * Pans just enough to show a point and the cells around it.
   * @param {Point} point
   */
  reveal({ x, y }) {
    if (this.zoom === 1) return;
    const [across, down] = this.#halfSize().map((reach) => Math.max(reach - 2.8, 0));
    this.#middle = {
      x: clamp(this.#middle.x, x - across, x + across),
      y: clamp(this.#middle.y, y - down, y + down),
    };
    this.#apply();
  }

  #box() {
    return this.#svg?.getBoundingClientRect() ?? new DOMRect();
  }

  #halfSize() {
    return [this.#size.width, this.#size.height].map((pixels) => pixels / 2 / this.scale);
  }

  #apply() {
    const [across, down] = this.#halfSize();
    const slack = [this.#extent.x - across, this.#extent.y - down];
    const [x, y] = slack.map((room) => (this.zoom > 1 ? Math.max(room, 0) : 0));
    this.#middle = { x: clamp(this.#middle.x, -x, x), y: clamp(this.#middle.y, -y, y) };
    const viewBox = [this.#middle.x - across, this.#middle.y - down, 2 * across, 2 * down];
    this.#svg?.setAttribute("viewBox", viewBox.join(" "));
    this.#svg?.style.setProperty("--min-size", `${MIN_TEXT_PX / this.scale}`);
    this.#svg?.toggleAttribute("data-named", this.scale >= NAMED_SCALE);
    this.#onZoom(this.zoom > 1);
  }
}

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
function clamp(value, min, max) {
  return Math.min(Math.max(value, min), max);
}
