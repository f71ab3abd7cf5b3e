// Reads the server's choices: where a tile may go, and what it would score there.

import { COLOURS } from "../pieces/tile.js";
import { axial, directionTo, neighbour } from "./geometry.js";

/** @import { ByColour, Choices, Half, Preview, Spot } from "../types.js" */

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

  /** @param {Spot[]} placement */
  allows(placement) {
    const [one, other] = placement.map(({ cell }) => cell);
    const { needs } = this.#choices;
    return (
      (this.#pairs.has(`${one} ${other}`) || this.#pairs.has(`${other} ${one}`)) &&
      (!needs || placement.some(({ cell, colour }) => needs[cell]?.includes(colour)))
    );
  }

  /** @param {Spot} spot */
  linesFrom({ cell, colour }) {
    return this.#lines.get(colour + cell) ?? [];
  }

  /**
   * @param {Spot[]} placement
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
 * @param {Half[]} halves
 * @param {string} [colour] by default, all
 */
export function pointsIn(halves, colour) {
  const counted = halves.filter((half) => !colour || half.colour === colour);
  return counted.reduce((sum, half) => sum + half.points, 0);
}

/**
 * Writes a placement in the notation's one form, so that equal moves read alike.
 * @param {Spot[]} placement
 */
export function writeMove(placement) {
  const ordered = placement.toSorted((one, other) => {
    const [a, b] = [axial(one.cell), axial(other.cell)];
    return COLOURS.indexOf(one.colour) - COLOURS.indexOf(other.colour) || a.q - b.q || a.r - b.r;
  });
  return `place ${ordered.map(({ cell, colour }) => `${colour}:${cell}`).join(" ")}`;
}

/**
 * @param {string} move
 * @returns {Spot[]} none, unless it is a placement
 */
export function readMove(move) {
  return [...move.matchAll(/(\w):(\w+)/g)].map(([, colour, cell]) => ({ cell, colour }));
}
