// Ingenious, as the app sees it.

/** @import { GameModule } from "../../types.js" */

export { createBoard } from "./board/board.js";
export { explain, nameMove } from "./text/coach.js";
export { describe } from "./text/describe.js";

const TEAM_PLAYERS = 4;
const PLAIN = { winner: "lowest", must_score: false, two_tiles: false, teams: false };

/** @type {GameModule["presets"]} */
export const presets = [
  { key: "simple", options: { ...PLAIN, rules: "basic" } },
  { key: "boxed", options: { ...PLAIN, rules: "published" } },
];

/** @type {NonNullable<GameModule["optionNote"]>} */
export function optionNote(name, value, players, t) {
  if (name === "teams" && value && players !== TEAM_PLAYERS) return t("note.teams");
  if (name === "rules" && value === "published" && players === 1) return t("note.solo");
  return null;
}
