// What the server sends, as docs/http.md describes it. This module holds types only.

/** @import { Entry, Frame } from "../types.js" */

/** @typedef {{name: string, kind: string, values: any[], upload: boolean}} OptionInfo */
/** @typedef {{name: string, players: number[], has_secrets: boolean, ready: boolean, options: OptionInfo[]}} GameInfo */
/** @typedef {{games: GameInfo[], bots: {name: string, level: boolean}[], default_bot: string, limits: Record<string, number>}} Catalogue */
/** @typedef {{host: boolean, network: "closed" | "open" | "fixed", addresses: string[]}} ServerInfo */

/** @typedef {{name: string, bot: string | null, person: boolean, claimed: boolean, present: boolean}} Seat */
/** @typedef {{id: number, kind: string, by: number, seat: number | null, waiting: number[]}} Proposal */
/** @typedef {{id: number, kind: string, seat: number | null, by: number | null, moves: number}} Notice */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} game
 * @property {number} number
 * @property {number} moves
 * @property {number | null} to_move
 * @property {boolean} over
 * @property {number[]} scores
 * @property {number[] | null} ranks
 * @property {number} changed
 * @property {number} waited
 * @property {Seat[]} seats
 * @property {boolean} hints
 * @property {string | null} rematch
 * @property {Proposal | null} proposal
 * @property {Notice[]} notices
 * @property {(number | null)[]} [held]
 */

/** @typedef {Omit<Frame, "names" | "fresh" | "hint"> & {log_from: number}} SentFrame */

/**
 * A table at one moment, with the whole log joined to each frame.
 * @typedef {object} State
 * @property {Summary} table
 * @property {Map<number, string>} tokens of the seats that this browser holds
 * @property {SentFrame[]} frames one for each of those seats, or a spectator's
 * @property {Entry[]} log
 * @property {number} received when it came, in milliseconds
 * @property {boolean} resumed whether it is the first after a lost connection
 */

export {};
