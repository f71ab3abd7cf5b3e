// Ingenious on the box page and the analysis board.

import { list } from "../../i18n.js";
import { pieces } from "./pieces/secret.js";
import { tileText } from "./text/describe.js";

/** @import { Entering } from "../../entry/types.js" */

export { Editor } from "./pages/editor.js";
export { pieces };

export const sides = 6;
export const passingFields = ["lacks", "shows", "opening", "passes", "phase", "bonuses"];

/** @type {Entering["describeLine"]} */
export function describeLine(line, { names, t }) {
  const [verb, seat] = line.split(" ");
  const shown = pieces.namedIn(line);
  const tiles = list(shown.map((tile) => tileText(tile, t)));
  if (verb === "rack") return t("line.rack", { name: names[Number(seat)], tiles });
  if (verb === "draw") return shown.length ? t("line.draw", { tiles }) : t("other.draw");
  if (verb === "due") return t(`line.due.${seat}`);
  return verb === "swap" ? t("button.swap") : null;
}
