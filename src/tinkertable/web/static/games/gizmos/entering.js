// Gizmos on the box page and the analysis board.

import { h } from "../../vendor/preact.js";
import { colourIcon } from "./pieces/icons.js";
import { cardName } from "./text/describe.js";

/** @import { Entering, Outcomes, Setting } from "../../entry/types.js" */

export { Editor } from "./pages/editor.js";

export const sides = 1;
export const passingFields = ["running", "picks", "turned", "last_build"];

/** @type {(line: string, setting: Setting) => import("#server/gizmos").Card} */
const cardIn = (line, { components }) => components.cards[line.split(" ")[1]];

/** @type {Entering["describeLine"]} */
export function describeLine(line, setting) {
  const [verb] = line.split(" ");
  if (verb !== "deal" && verb !== "inventor") return null;
  return setting.t(`line.${verb}`, { card: cardName(cardIn(line, setting)) });
}

/** @type {Outcomes} */
export const outcomes = {
  question([first], earlier, setting) {
    const { level } = cardIn(first, setting);
    if (level) return setting.t("ask.deal", { level });
    return setting.t("ask.inventor", { name: setting.names[earlier.length] });
  },
  label(line, setting) {
    const card = cardIn(line, setting);
    const icon = card.colour && h("span", { class: "gizmos gz-swatch" }, colourIcon(card.colour));
    return { name: cardName(card), icon };
  },
};
