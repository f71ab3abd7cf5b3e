// Counts parts, which the engine writes as a letter for each.

/** @import { Player } from "#server/gizmos" */

export const COLOURS = [..."RBGYK"];

/**
 * @param {string} parts
 * @param {string} colour
 */
export function countOf(parts, colour) {
  return parts.split(colour).length - 1;
}

/**
 * The colours that are present, in order, each with its count.
 * @param {string} parts
 * @returns {[string, number][]}
 */
export function colourCounts(parts) {
  const present = COLOURS.filter((colour) => parts.includes(colour));
  return present.map((colour) => [colour, countOf(parts, colour)]);
}

/**
 * The parts that some picks or returns name.
 * @param {string} moves parted by commas
 */
export function namedParts(moves) {
  return moves.replaceAll(/[a-z]+ |,/g, "");
}

/** @param {Player} player */
export function storedParts(player) {
  return COLOURS.map((colour) => colour.repeat(player.parts[colour])).join("");
}
