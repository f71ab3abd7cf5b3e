// How a rating is written.

import { language, t } from "../i18n.js";

/** @import { Standing } from "#server/api" */

const WHOLE = { maximumFractionDigits: 0, useGrouping: false };

/** @param {number} rating */
export function ratingText(rating) {
  return new Intl.NumberFormat(language, WHOLE).format(rating);
}

/** @param {number} change */
export function changeText(change) {
  return new Intl.NumberFormat(language, { ...WHOLE, signDisplay: "exceptZero" }).format(change);
}

/** @param {Standing} standing of which twice the deviation holds the truth 19 times in 20 */
export function uncertaintyText({ deviation, games, provisional }) {
  const parts = [`± ${ratingText(2 * deviation)}`, t("rating.games", { count: games })];
  return [...parts, ...(provisional ? [t("rating.provisional")] : [])].join(" · ");
}
