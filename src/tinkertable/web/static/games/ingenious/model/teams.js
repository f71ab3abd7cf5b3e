// A team is whoever shares one set of markers: a player, or two partners.

import { list } from "../../../i18n.js";
import { COLOURS } from "./notation.js";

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
 * A team with its numbers in the order in which they are compared. A total has no colour.
 * @typedef {Team & {rank: number, rankKey: {colour: string | null, value: number}[]}} RankedTeam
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

/**
 * The teams of a finished game, the best first. The server ranks seats, so that two partners in
 * first place are followed by a third; here teams are ranked.
 * @param {Frame} frame
 * @returns {RankedTeam[]}
 */
export function rankedTeams(frame) {
  const { winner } = frame.options;
  const sign = winner === "highest" ? -1 : 1;
  const all = teamsOf(frame);
  const seatRank = (/** @type {Team} */ { seats }) => frame.ranks?.[seats[0]] ?? 1;
  const teams = all.map((team) => {
    const markers = COLOURS.map((colour) => ({ colour, value: team.markers[colour] }));
    markers.sort((one, other) => sign * (one.value - other.value));
    const total = winner === "total" ? [{ colour: null, value: team.score }] : [];
    const rank = 1 + all.filter((other) => seatRank(other) < seatRank(team)).length;
    return { ...team, rank, rankKey: [...total, ...markers] };
  });
  return teams.sort((one, other) => one.rank - other.rank);
}

/**
 * Finds the first number in which two teams differ, or gives -1.
 * @param {RankedTeam} one
 * @param {RankedTeam} other
 */
export function firstDifference(one, other) {
  return one.rankKey.findIndex(({ value }, at) => value !== other.rankKey[at].value);
}
