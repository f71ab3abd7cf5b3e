// Writes times: on a clock, as a length, as a date, and as how long ago.

import { language } from "../i18n.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["month", 30 * DAY],
  ["week", 7 * DAY],
  ["day", DAY],
  ["hour", HOUR],
  ["minute", MINUTE],
];

const digits = [1, 2].map(
  (count) => new Intl.NumberFormat(language, { minimumIntegerDigits: count }),
);

/** @param {number} time in seconds since 1970 */
export function timeAgo(time) {
  const seconds = Math.max(0, Date.now() / 1000 - time);
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? ["second", Infinity];
  const words = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  return words.format(-Math.floor(seconds / length), unit);
}

/** @param {number} time in seconds since 1970 */
export function dateText(time) {
  return new Intl.DateTimeFormat(language, { dateStyle: "medium" }).format(1000 * time);
}

/**
 * In its largest unit, up to days; two days or less are told in hours.
 * @param {number} seconds
 */
export function lengthText(seconds) {
  const [unit, length] = UNITS.slice(2).find(([, length]) => seconds >= 2 * length) ?? [
    "second",
    1,
  ];
  const maximumFractionDigits = seconds < 10 ? 1 : 0;
  const words = new Intl.NumberFormat(language, { style: "unit", unit, maximumFractionDigits });
  return words.format(seconds / length);
}

/** @param {number} seconds that are left */
export function clockText(seconds) {
  if (seconds >= 2 * HOUR) return lengthText(seconds);
  const whole = Math.ceil(Math.max(seconds, 0));
  return `${digits[0].format(Math.floor(whole / MINUTE))}:${digits[1].format(whole % MINUTE)}`;
}
