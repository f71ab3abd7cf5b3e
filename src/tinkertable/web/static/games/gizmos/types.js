// What the board keeps. "#server/gizmos" has what it is sent. This module holds types only.
// Parts are strings with a letter for each, such as "RRK", and cards go by their ids.

/** @import { Card, Game } from "#server/gizmos" */
/** @import * as app from "../../types.js" */

/** @typedef {Record<string, Card>} Cards */
/** @typedef {app.Frame<Game>} Frame */
/** @typedef {app.Entry<Game["effects"]>} Entry */

/**
 * What has been chosen and not yet confirmed. An *item* is something that can be
 * selected: "card:pump", "handful:RR" in the bowl, or "inventor".
 * @typedef {object} Selection
 * @property {string | null} item
 * @property {string} discards the parts set aside from a store that is too full
 * @property {string} [picks] the parts named for an ability, in order; the item is the last
 * @property {string | null} hinted the suggested moves, parted by commas, while the selection is the hint's
 */

/**
 * All that one render of the board depends on.
 * @typedef {object} Scene
 * @property {Frame} frame its choices are null while a move is on its way
 * @property {Selection} selection
 * @property {number | null} expanded the seat whose cards are open in a sheet
 * @property {boolean} hotSeat whether several people play at this screen, and so need naming
 * @property {app.Translate} t
 */

/** @typedef {{scene: Scene, seat: number}} SeatProps */

/**
 * A section of the rules. A list among its paragraphs is a list of points. One that is
 * `onScreen` is left out of print.
 * @typedef {{title: string, text: (string | string[])[], figure?: string, onScreen?: boolean}} Section
 */

/**
 * The default export of `strings/rules/<language>.js`: the rules for a table's options.
 * @typedef {(options: {target: number, start: string, start_black: boolean, chain: string}) =>
 *   Section[]} RulesText
 */

export {};
