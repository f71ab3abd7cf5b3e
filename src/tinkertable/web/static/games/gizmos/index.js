// Gizmos, as the app sees it.

/** @import { Preset } from "../../types.js" */

export { createBoard } from "./board.js";
export { describe } from "./words.js";

/** @type {Preset[]} */
export const presets = [];
