// Gizmos, as the app sees it.

import { showCardSet } from "./sheets.js";

export { createBoard } from "./board.js";
export { explain, nameMove } from "./coach.js";
export { optionControl, optionNote, presets } from "./options.js";
export { describe } from "./words.js";

export const pages = { cards: showCardSet };
