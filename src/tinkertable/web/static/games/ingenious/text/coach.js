// The coach's moves and reasons in words.

import { list } from "../../../i18n.js";
import { readMove } from "../model/notation.js";
import { placementText } from "./describe.js";

/** @import { GameModule } from "../../../types.js" */

/** @type {GameModule["nameMove"]} */
export function nameMove(move, _frame, t) {
  const placement = readMove(move);
  return placement.length ? placementText(placement, t) : t(`button.${move}`);
}

/** @type {GameModule["explain"]} */
export function explain({ code, params }, _frame, t) {
  const names = [...`${params.colours ?? params.colour ?? ""}`].map((each) => t(`colour.${each}`));
  return t(`reason.${code}`, { ...params, colour: names[0], colours: list(names) });
}
