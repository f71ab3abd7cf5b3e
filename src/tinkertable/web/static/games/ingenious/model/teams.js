// A side is whoever shares one set of markers: a player, or two partners.

import { list } from "../../../i18n.js";

/** @import { ByColour, Frame } from "../types.js" */

/**
 * @typedef {object} Team
 * @property {number} team
 * @property {number[]} seats
 * @property {string} name
 * @property {ByColour} markers
 * @property {number} score
 */

/**
 * @param {Frame} frame
 * @returns {Team[]}
 */
export function teamsOf({ position: { players }, names, scores }) {
  return [...new Set(players.map(({ team }) => team))].map((team) => {
    const seats = players.flatMap((player, seat) => (player.team === team ? seat : []));
    const name = list(seats.map((seat) => names[seat]));
    return { team, seats, name, markers: players[team].markers, score: scores[team] };
  });
}
