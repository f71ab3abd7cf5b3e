// Gizmos, as the app sees it.

import { CardSetPage } from "./pages/card-set.js";

export { createBoard } from "./board/board.js";
export { joinEntries } from "./model/turns.js";
export { optionControl, optionNote, presets } from "./pages/options.js";
export { explain, nameMove } from "./text/coach.js";
export { describe } from "./text/describe.js";

export const pages = { cards: CardSetPage };
