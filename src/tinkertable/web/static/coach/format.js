// Writes the coach's values: chances of winning, or in a game for one the expected score.

import { language } from "../i18n.js";

/** The least difference that `formatValue` always shows, by a review's unit. */
export const LEAST_SHOWN = { chance: 0.01, points: 0.1 };

/**
 * @param {number} value
 * @param {boolean} alone
 * @param {boolean} [signed]
 */
export function formatValue(value, alone, signed = false) {
  const digits = alone ? 1 : 0;
  return new Intl.NumberFormat(language, {
    style: alone ? "decimal" : "percent",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: signed ? "exceptZero" : "auto",
  }).format(value);
}
