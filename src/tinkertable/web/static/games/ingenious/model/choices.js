// Reads the server's choices: where a tile may go, and what it would score there.

import { directionTo, neighbour } from "./geometry.js";
import { COLOURS } from "./notation.js";

/** @import { Choices, Half } from "#server/ingenious" */
/** @import { ByColour, HalfTile, Preview } from "../types.js" */

export class LegalPlacements {
  #choices;
  #pairs;
  /** @type {Map<string, string[][]>} by colour and cell, such as "Rh4" */
  #lines = new Map();

  /** @param {Choices} choices */
  constructor(choices) {
    this.#choices = choices;
    this.#pairs = new Set(choices.pairs);
    for (const line of choices.lines) {
      const [colour, cell, last, points] = line.split(" ");
      const direction = directionTo(cell, last);
      const cells = Array.from({ length: +points }, (_, at) => neighbour(cell, direction, at + 1));
      this.#lines.set(colour + cell, [...this.linesFrom({ cell, colour }), cells]);
    }
  }

  /** @param {HalfTile[]} placement */
  allows(placement) {
    const [one, other] = placement.map(({ cell }) => cell);
    const { needs } = this.#choices;
    return (
      (this.#pairs.has(`${one} ${other}`) || this.#pairs.has(`${other} ${one}`)) &&
      (!needs || placement.some(({ cell, colour }) => needs[cell]?.includes(colour)))
    );
  }

  /** @param {HalfTile} half */
  linesFrom({ cell, colour }) {
    return this.#lines.get(colour + cell) ?? [];
  }

  /**
   * @param {HalfTile[]} placement
   * @returns {Preview}
   */
  preview(placement) {
    const { room, bonus } = this.#choices;
    const halves = placement.map((half) => {
      const lines = this.linesFrom(half);
      return { ...half, lines, points: lines.flat().length };
    });
    /** @type {ByColour} */
    const gains = {};
    for (const colour of COLOURS) {
      const gain = Math.min(pointsIn(halves, colour), room?.[colour] ?? Number.POSITIVE_INFINITY);
      if (gain) gains[colour] = gain;
    }
    const bonuses = [...bonus].filter((colour) => gains[colour] === room?.[colour]).length;
    return { halves, gains, bonuses };
  }
}

/**
 * Counts the points that a stop on the track cuts off.
 * @param {Preview} preview
 */
export function pointsLost({ halves, gains }) {
  return Object.values(gains).reduce((left, gain) => left - gain, pointsIn(halves));
}

/**
 * @param {Half[]} halves
 * @param {string} [colour] by default, all
 */
function pointsIn(halves, colour) {
  const counted = halves.filter((half) => !colour || half.colour === colour);
  return counted.reduce((sum, half) => sum + half.points, 0);
}
