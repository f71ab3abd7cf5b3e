// Reads and writes placements in the game's notation.

import { axial } from "./geometry.js";

/** @import { HalfTile } from "../types.js" */

export const COLOURS = [..."RGBOYP"];
export const TILES = COLOURS.flatMap((first, at) => COLOURS.slice(at).map((last) => first + last));
export const RACK_SIZE = 6;

/**
 * Writes a placement in the notation's one form, so that equal moves read alike.
 * @param {HalfTile[]} placement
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
 * @returns {HalfTile[]} none, unless it is a placement
 */
export function readMove(move) {
  return [...move.matchAll(/(\w):(\w+)/g)].map(([, colour, cell]) => ({ cell, colour }));
}
