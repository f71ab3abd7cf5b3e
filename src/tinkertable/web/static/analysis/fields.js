// A position's text as fields that an editor can change. The server says whether it can be.

/** @import { Fields } from "../entry/types.js" */

/**
 * The game's name is a field with no value.
 * @param {string} text
 * @returns {Fields}
 */
export function readFields(text) {
  const parts = text.replace(/\s/g, "").split(";").filter(Boolean);
  return Object.fromEntries(parts.map((part) => [...part.split("="), ""]));
}

/** @param {Fields} fields */
export function writeFields(fields) {
  const [[game], ...others] = Object.entries(fields);
  const given = others.filter(([, value]) => value).map((field) => field.join("="));
  return [game, ...given].join("; ");
}

/** @param {string | undefined} value */
export function readItems(value = "") {
  return value.split(",").filter(Boolean);
}

/**
 * So many lists, such as one for each seat.
 * @param {string | undefined} value
 * @param {number} count
 */
export function readGroups(value, count) {
  return Array.from({ length: count }, (_, at) => readItems(value?.split("/")[at]));
}

/** @type {(groups: string[][], at: number, group: string[]) => string} */
export const withGroup = (groups, at, group) =>
  groups.map((old, each) => (each === at ? group : old).join(",")).join("/");

/** @type {(items: string[], at: number, item: string, length: number, filler: string) => string[]} */
export const withItem = (items, at, item, length, filler) =>
  Array.from({ length }, (_, each) => (each === at ? item : (items[each] ?? filler)));
