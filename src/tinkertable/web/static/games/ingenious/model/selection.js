// The tile that the player has selected, and where it would go. Nothing here plays a move.

import { LegalPlacements } from "./choices.js";
import {
  areNeighbours,
  cellsWithin,
  directionTo,
  neighbour,
  rotateDirection,
  SOUTH_EAST,
} from "./geometry.js";

/** @import { Choices } from "#server/ingenious" */
/** @import { HalfTile } from "../types.js" */

/**
 * How a tile is held: the colour on the cell that is aimed at and then the other one, which lies
 * in the direction.
 * @typedef {{colours: string, direction: number}} Orientation
 */

const ROTATION_ORDER = [0, 1, -1, 2, -2, 3];

export class Selection {
  /** @type {LegalPlacements | null} null while no tile may be placed */
  legal = null;
  /** @type {string[]} */
  rack = [];
  /** @type {string[]} in reading order */
  cells = [];
  /** @type {number | null} */
  slot = null;
  /** @type {Orientation} */
  orientation = { colours: "", direction: SOUTH_EAST };
  /** @type {string | null} the cell that is aimed at */
  cell = null;
  /** Whether the tile has been put down, and no longer follows the mouse. */
  settled = false;
  /** Whether a tile is put down by pointing at the cell of each half, as when copying a board. */
  pointing = false;
  /** Whether the first half has been pointed at, and the second not yet. */
  halfPointed = false;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * @param {Choices | null} choices
   * @param {string[]} rack
   * @param {number} radius
   */
  reset(choices, rack, radius) {
    this.legal = choices?.pairs.length ? new LegalPlacements(choices) : null;
    this.rack = rack;
    this.cells = cellsWithin(radius);
    this.clear();
    if (rack.length === 1) this.select(0);
  }

  clear() {
    this.slot = this.cell = null;
    this.settled = this.halfPointed = false;
    this.#changed();
  }

  /**
   * Takes a tile from the rack. It goes where the last one was, so that they can be compared.
   * @param {number} slot
   * @param {boolean} [bySecondHalf]
   */
  select(slot, bySecondHalf = false) {
    const colours = this.rack[slot];
    if (!this.legal || !colours) return;
    const direction = this.settled ? (this.fitted ?? this.orientation).direction : SOUTH_EAST;
    this.slot = slot;
    this.orientation = bySecondHalf ? byOtherHalf({ colours, direction }) : { colours, direction };
    this.#changed();
  }

  /**
   * @param {string | null} cell
   * @param {boolean} settled
   */
  aim(cell, settled) {
    if (cell === this.cell && settled === this.settled) return;
    this.cell = cell;
    this.settled = settled && cell !== null;
    this.halfPointed = false;
    this.#changed();
  }

  /**
   * Puts the second half on a cell beside the first, or else the first half there.
   * @param {string} cell
   */
  point(cell) {
    const first = this.halfPointed && this.slot !== null ? this.cell : null;
    const direction = first && areNeighbours(first, cell) ? directionTo(first, cell) : null;
    const orientation = direction === null ? null : { ...this.orientation, direction };
    this.halfPointed = !orientation || !this.#fits(orientation, first);
    if (orientation && !this.halfPointed) this.orientation = orientation;
    else [this.cell, this.settled] = [cell, true];
    this.#changed();
  }

  /** @param {HalfTile[]} placement such as a hint */
  selectPlacement([first, second]) {
    const colours = first.colour + second.colour;
    const matches = (/** @type {string} */ tile) => tile === colours || tile === reversed(colours);
    if (!this.legal || !this.rack.some(matches)) return;
    if (!matches(this.rack[this.slot ?? -1])) this.slot = this.rack.findIndex(matches);
    this.orientation = { colours, direction: directionTo(first.cell, second.cell) };
    this.cell = first.cell;
    [this.settled, this.halfPointed] = [true, false];
    this.#changed();
  }

  /**
   * Swings the tile round to the next place where it fits. If there is none, its halves swap.
   * @param {1 | -1} way
   */
  rotate(way) {
    if (this.slot === null) return;
    const { colours, direction } = this.fitted ?? this.orientation;
    const orientations = [1, 2, 3, 4, 5].map((by) => ({
      colours,
      direction: rotateDirection(direction, by * way),
    }));
    const fitting = orientations.find((each) => this.#fits(each, this.cell));
    const next = this.fitted ? fitting : orientations[0];
    if (next) this.#orient(next);
    else this.flip();
  }

  flip() {
    if (this.slot === null) return;
    const { colours, direction } = this.fitted ?? this.orientation;
    this.#orient({ colours: reversed(colours), direction });
  }

  /** Holds the tile by its other half, without moving it. */
  holdOtherHalf() {
    const { fitted, cell } = this;
    if (!fitted || !cell) return;
    this.cell = neighbour(cell, fitted.direction);
    this.#orient(byOtherHalf(fitted));
  }

  /** The orientation with which the tile lies on the cell that is aimed at. */
  get fitted() {
    return this.slot === null ? null : this.fitOn(this.cell);
  }

  /** Where the halves would go. */
  get placement() {
    const { fitted, cell } = this;
    return fitted && cell ? placementOf(fitted, cell) : null;
  }

  get preview() {
    const { placement } = this;
    return placement && this.legal ? this.legal.preview(placement) : null;
  }

  /**
   * Turns the tile as little as will make it fit on a cell.
   * @param {string | null} cell
   * @param {Orientation} [orientation]
   */
  fitOn(cell, { colours, direction } = this.orientation) {
    const orientations = [colours, reversed(colours)].flatMap((each) =>
      ROTATION_ORDER.map((by) => ({ colours: each, direction: rotateDirection(direction, by) })),
    );
    return orientations.find((orientation) => this.#fits(orientation, cell)) ?? null;
  }

  /**
   * Lists the cells on which a tile from the rack fits.
   * @param {number} slot
   */
  placesFor(slot) {
    const orientation = { colours: this.rack[slot], direction: 0 };
    return this.cells.filter((cell) => this.fitOn(cell, orientation));
  }

  /** @param {Orientation} orientation */
  #orient(orientation) {
    this.orientation = orientation;
    this.halfPointed = false;
    this.#changed();
  }

  /**
   * @param {Orientation} orientation
   * @param {string | null} cell
   */
  #fits(orientation, cell) {
    return cell !== null && !!this.legal?.allows(placementOf(orientation, cell));
  }
}

/**
 * @param {Orientation} orientation
 * @param {string} cell
 */
export function placementOf({ colours, direction }, cell) {
  return [
    { cell, colour: colours[0] },
    { cell: neighbour(cell, direction), colour: colours[1] },
  ];
}

/** @param {Orientation} orientation */
function byOtherHalf({ colours, direction }) {
  return { colours: reversed(colours), direction: rotateDirection(direction, 3) };
}

/** @param {string} colours */
function reversed(colours) {
  return colours[1] + colours[0];
}
