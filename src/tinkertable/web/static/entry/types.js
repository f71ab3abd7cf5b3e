// What the box page and the analysis board know of a game. This module holds types only.

/** @import { Options, Translate } from "../types.js" */
/** @import { ComponentChildren, FunctionComponent } from "../vendor/preact.js" */

/** @typedef {{components: any, options: Options, names: string[], t: Translate}} Setting */

/** @typedef {Record<string, string>} Fields those of a position's text, by name */

/**
 * What a game with secret pieces adds.
 * @typedef {object} Pieces
 * @property {string[]} all
 * @property {(piece: string | null) => ComponentChildren} icon null for one that is not known
 * @property {(piece: string, t: Translate) => string} name
 * @property {(seat: number, pieces: string[]) => string} line says that a seat has these too
 * @property {(line: string) => number | null} holderIn the seat that such a line is about
 * @property {(line: string) => string[]} namedIn the pieces of such a line
 */

/**
 * What a game whose chance everyone sees adds.
 * @typedef {object} Outcomes
 * @property {(outcomes: string[], earlier: string[], setting: Setting) => string} question
 * @property {(outcome: string, setting: Setting) => {name: string, icon: ComponentChildren}} label
 */

/**
 * What `games/<name>/entering.js` exports.
 * @typedef {object} Entering
 * @property {number} sides from how many the board can be seen
 * @property {(line: string, setting: Setting) => string | null} describeLine null for a move
 * @property {Pieces} [pieces]
 * @property {Outcomes} [outcomes]
 * @property {string[]} passingFields those that say where in a turn a position is
 * @property {FunctionComponent<{fields: Fields, setting: Setting, onChange: (changes: Fields) => void}>} Editor
 */

/** @typedef {import("../games.js").Game & {entering: Entering}} EnteredGame */

export {};
