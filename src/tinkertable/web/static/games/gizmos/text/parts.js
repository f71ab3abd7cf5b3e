// Parts in words.

import { list } from "../../../i18n.js";
import { colourCounts } from "../model/parts.js";

/** @import { Translate } from "../../../types.js" */

/**
 * @param {string} parts
 * @param {Translate} t
 */
export function partsText(parts, t) {
  const each = colourCounts(parts).map(([colour, count]) => t(`parts.${colour}`, { count }));
  return each.length ? list(each) : t("parts.none");
}

/**
 * The parts that a move names. The four different ones have a shorter name than their list.
 * @param {string} parts
 * @param {Translate} t
 */
export function handfulText(parts, t) {
  return parts === "RBGY" ? t("parts.each") : partsText(parts, t);
}
