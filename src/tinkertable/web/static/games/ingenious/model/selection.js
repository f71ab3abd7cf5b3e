// The tile in the player's hand, and where it would go. Nothing here plays a move.

import { Offer } from "./choices.js";
import { cellsWithin, directionTo, neighbour, SOUTH_EAST, turned } from "./geometry.js";

/** @import { Choices, Spot } from "../types.js" */

/**
 * How a tile is held: the colour on the cell that is aimed at and then the other one, which lies
 * in the direction.
 * @typedef {{colours: string, direction: number}} Grip
 */

const LEAST_TURNS = [0, 1, -1, 2, -2, 3];

export class Hand {
  /** @type {Offer | null} null while no tile may be placed */
  offer = null;
  /** @type {string[]} */
  rack = [];
  /** @type {string[]} in reading order */
  cells = [];
  /** @type {number | null} */
  slot = null;
  /** @type {Grip} */
  grip = { colours: "", direction: SOUTH_EAST };
  /** @type {string | null} the cell that is aimed at */
  cell = null;
  /** Whether the tile has been put down, and no longer follows the mouse. */
  settled = false;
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
    this.offer = choices?.pairs.length ? new Offer(choices) : null;
    this.rack = rack;
    this.cells = cellsWithin(radius);
    this.putBack();
    if (rack.length === 1) this.take(0);
  }

  putBack() {
    this.slot = this.cell = null;
    this.settled = false;
    this.#changed();
  }

  /**
   * Takes a tile from the rack. It goes where the last one was, so that they can be compared.
   * @param {number} slot
   * @param {boolean} [bySecondHalf]
   */
  take(slot, bySecondHalf = false) {
    const colours = this.rack[slot];
    if (!this.offer || !colours) return;
    const direction = this.settled ? (this.fitted ?? this.grip).direction : SOUTH_EAST;
    this.slot = slot;
    this.grip = bySecondHalf ? byOtherHalf({ colours, direction }) : { colours, direction };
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
    this.#changed();
  }

  /** @param {Spot[]} spots a placement to show, such as a hint */
  hold([first, second]) {
    const colours = first.colour + second.colour;
    const matches = (/** @type {string} */ tile) => tile === colours || tile === reversed(colours);
    if (!this.offer || !this.rack.some(matches)) return;
    if (!matches(this.rack[this.slot ?? -1])) this.slot = this.rack.findIndex(matches);
    this.grip = { colours, direction: directionTo(first.cell, second.cell) };
    this.cell = first.cell;
    this.settled = true;
    this.#changed();
  }

  /**
   * Swings the tile round to the next place where it fits. If there is none, its halves swap.
   * @param {1 | -1} way
   */
  rotate(way) {
    if (this.slot === null) return;
    const { colours, direction } = this.fitted ?? this.grip;
    const grips = [1, 2, 3, 4, 5].map((by) => ({
      colours,
      direction: turned(direction, by * way),
    }));
    const next = this.fitted ? grips.find((grip) => this.#fits(grip, this.cell)) : grips[0];
    if (next) this.#regrip(next);
    else this.flip();
  }

  flip() {
    if (this.slot === null) return;
    const { colours, direction } = this.fitted ?? this.grip;
    this.#regrip({ colours: reversed(colours), direction });
  }

  /** Holds the tile by its other half, without moving it. */
  changeHalves() {
    const { fitted, cell } = this;
    if (!fitted || !cell) return;
    this.cell = neighbour(cell, fitted.direction);
    this.#regrip(byOtherHalf(fitted));
  }

  /** The grip with which the tile lies on the cell that is aimed at. */
  get fitted() {
    return this.slot === null ? null : this.fitOn(this.cell);
  }

  /** Where the halves would go. */
  get spots() {
    const { fitted, cell } = this;
    return fitted && cell ? spotsOf(fitted, cell) : null;
  }

  get preview() {
    const { spots } = this;
    return spots && this.offer ? this.offer.preview(spots) : null;
  }

  /**
   * Turns the tile as little as will make it fit on a cell.
   * @param {string | null} cell
   * @param {Grip} [grip]
   */
  fitOn(cell, { colours, direction } = this.grip) {
    const grips = [colours, reversed(colours)].flatMap((each) =>
      LEAST_TURNS.map((by) => ({ colours: each, direction: turned(direction, by) })),
    );
    return grips.find((grip) => this.#fits(grip, cell)) ?? null;
  }

  /**
   * Lists the cells on which a tile from the rack fits.
   * @param {number} slot
   */
  placesFor(slot) {
    const grip = { colours: this.rack[slot], direction: 0 };
    return this.cells.filter((cell) => this.fitOn(cell, grip));
  }

  /** @param {Grip} grip */
  #regrip(grip) {
    this.grip = grip;
    this.#changed();
  }

  /**
   * @param {Grip} grip
   * @param {string | null} cell
   */
  #fits(grip, cell) {
    return cell !== null && !!this.offer?.allows(spotsOf(grip, cell));
  }
}

/**
 * @param {Grip} grip
 * @param {string} cell
 */
export function spotsOf({ colours, direction }, cell) {
  return [
    { cell, colour: colours[0] },
    { cell: neighbour(cell, direction), colour: colours[1] },
  ];
}

/** @param {Grip} grip */
function byOtherHalf({ colours, direction }) {
  return { colours: reversed(colours), direction: turned(direction, 3) };
}

/** @param {string} colours */
function reversed(colours) {
  return colours[1] + colours[0];
}
