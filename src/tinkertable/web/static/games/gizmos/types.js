// What the engine sends of Gizmos, and what the board keeps. This module holds types only.
// Parts are strings with a letter for each, such as "RRK", and cards go by their ids.

/** @import * as app from "../../types.js" */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} name
 * @property {number | null} level null for an inventor
 * @property {string | null} colour
 * @property {string} cost
 * @property {Step[]} when_built
 * @property {{trigger: string, yields: string} | null} produces
 * @property {Bonus | null} bonus
 */

/**
 * @typedef {object} Step
 * @property {"gain" | "choose" | "free build" | "reserve"} kind
 * @property {string} parts
 * @property {number} number
 */

/**
 * @typedef {object} Bonus
 * @property {number} points
 * @property {number} per
 * @property {"gizmos" | "parts" | null} things
 * @property {string | null} colour
 * @property {number | null} level
 */

/**
 * @typedef {object} Player
 * @property {string} inventor
 * @property {boolean} turned
 * @property {Record<string, number>} parts
 * @property {string[]} hand
 * @property {string[]} machine
 * @property {Record<string, number>} bonuses
 */

/** @typedef {"action" | "pick" | "free build" | "reserve" | "discard" | "over"} Phase */

/**
 * @typedef {object} Position
 * @property {Phase} phase
 * @property {number} amount
 * @property {number} round
 * @property {"target" | "no cards" | "stalled" | null} ending
 * @property {(string | null)[][]} rows
 * @property {string[][]} decks
 * @property {Player[]} players
 */

/**
 * @typedef {object} Outcome
 * @property {string} paid
 * @property {string} direct
 * @property {string[]} chain
 * @property {number} lost
 * @property {number} points
 * @property {Phase | null} then
 * @property {number} amount
 */

/** @typedef {Outcome & {phase: Phase, causes: (string | null)[], spilled: string[]}} Effects */
/** @typedef {{moves: Record<string, Outcome | null>, lacking: Record<string, string>}} Choices */
/** @typedef {Record<string, Card>} Cards */
/** @typedef {app.Frame<Position, Choices, Effects, {cards: Cards, store_limit: number}>} Frame */
/** @typedef {app.Entry<Effects>} Entry */

/**
 * What has been chosen and not yet confirmed. An *item* is something that can be
 * selected: "card:pump", "handful:RR" in the bowl, or "inventor".
 * @typedef {object} Selection
 * @property {string | null} item
 * @property {string} discards the parts set aside from a store that is too full
 * @property {string | null} hinted the suggested move, while the selection is the hint's
 */

/**
 * All that one render of the board depends on.
 * @typedef {object} Scene
 * @property {Frame} frame its choices are null while a move is on its way
 * @property {Selection} selection
 * @property {number | null} expanded the opponent whose panel is expanded, on a small screen
 * @property {boolean} hotSeat whether several people play at this screen, and so need naming
 * @property {app.Translate} t
 */

/** @typedef {{scene: Scene, seat: number}} SeatProps */

/**
 * A section of the rules. A list among its paragraphs is a list of points.
 * @typedef {{title: string, text: (string | string[])[], figure?: string}} Section
 */

/**
 * The default export of `strings/rules/<language>.js`: the rules for a table's options.
 * @typedef {(options: {target: number, start: string, start_black: boolean, chain: string}) =>
 *   Section[]} RulesText
 */

export {};
