// What the board keeps. "#server/ingenious" has what it is sent. This module holds types only.

/** @import { Effects, Game, Half } from "#server/ingenious" */

/** @typedef {import("../../types.js").Entry<Effects>} Entry */
/** @typedef {import("../../types.js").Frame<Game>} Frame */
/** @typedef {Record<string, number>} ByColour */
/** @typedef {Pick<Half, "cell" | "colour">} HalfTile */
/** @typedef {Pick<Effects, "halves" | "gains" | "bonuses">} Preview */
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
