// What the server says of Ingenious, as in position.py and choices.py. This module holds types only.

/** @typedef {"place" | "opening" | "second" | "bonus" | "swap" | "over"} Phase */

/** @typedef {Record<string, number>} ByColour */

/**
 * @typedef {object} Player
 * @property {ByColour} markers
 * @property {string[] | null} rack
 * @property {number} rack_size
 * @property {number} team
 */

/**
 * @typedef {object} Position
 * @property {Phase} phase
 * @property {number} radius
 * @property {Record<string, string>} board
 * @property {string[]} free
 * @property {Player[]} players
 * @property {number} bonuses
 * @property {number | null} track
 */

/**
 * @typedef {object} Choices
 * @property {string[]} answers
 * @property {string[]} pairs
 * @property {Record<string, string> | null} needs
 * @property {string[]} lines
 * @property {ByColour | null} room
 * @property {string} bonus
 */

/** @typedef {{cell: string, colour: string}} Spot */
/** @typedef {Spot & {lines: string[][], points: number}} Half */

/** @typedef {{halves: Half[], gains: ByColour, bonuses: number}} Preview */
/** @typedef {Preview & {phase: Phase, lapsed: Phase[]}} Effects */

/** @typedef {{radii: number[], start_symbols: Record<string, string>}} Components */

/** @typedef {import("../../types.js").Entry<Effects>} Entry */
/** @typedef {import("../../types.js").Frame<Position, Choices, Effects, Components>} Frame */

/** @typedef {Pick<Half, "cell" | "colour">} HalfTile a placement is two of these */
/** @typedef {{x: number, y: number}} Point */

/**
 * What the controls, the keyboard and the pointer can ask of the board.
 * @typedef {object} Actions
 * @property {(slot: number, byKeyboard?: boolean) => void} selectTile
 * @property {(cell: string) => void} selectCell
 * @property {() => void} place plays the selected tile
 * @property {(move: string) => void} play
 * @property {() => void} focusGrid
 * @property {() => void} refresh
 */

export {};
