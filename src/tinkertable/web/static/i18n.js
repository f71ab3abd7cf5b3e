// Chooses the language, and puts texts, numbers and lists into it.

import { readStored } from "./storage.js";

/** @import { Strings, Translate } from "./types.js" */

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", it: "Italiano", fa: "فارسی" };

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const LEFT_TO_RIGHT = /[^\P{L}\p{Script=Arabic}\p{Script=Hebrew}]/u;

const preferred = [readStored("language", ""), ...navigator.languages].map(
  (tag) => tag.split("-")[0],
);

/** Fixed for the life of the page, which reloads when another is chosen. */
export const language = preferred.find((tag) => tag && Object.hasOwn(LANGUAGES, tag)) ?? "en";
export const direction = language === "fa" ? "rtl" : "ltr";

const numbers = new Intl.NumberFormat(language);
const plurals = new Intl.PluralRules(language);
const listLocale = language === "en" ? "en-GB" : language;
const lists = new Intl.ListFormat(listLocale);

/** @type {Strings} */
const own = {};

/** The app's own texts, once `loadOwnStrings` is done. */
export const t = translator(own);

export async function loadOwnStrings() {
  Object.assign(own, await loadStrings("./strings"));
}

/**
 * @param {string} folder
 * @returns {Promise<Strings>}
 */
export async function loadStrings(folder) {
  return (await import(`${folder}/${language}.js`)).default;
}

/**
 * Looks in the given strings, and then in the app's own. A key that is in neither is a bug.
 * @param {Strings} strings
 * @returns {Translate & {has: (key: string) => boolean}}
 */
export function translator(strings) {
  /** @param {string} key */
  const find = (key) => strings[key] ?? own[key];

  /** @type {Translate} */
  const translate = (key, params = {}) => {
    const forms = find(key);
    if (forms === undefined) {
      console.error(`No ${language} text for "${key}".`);
      return key;
    }
    const text = typeof forms === "string" ? forms : pluralForm(forms, Number(params.count));
    return text.replace(/\{(\w+)\}/g, (_, name) => formatParam(params[name] ?? ""));
  };
  return Object.assign(translate, { has: (/** @type {string} */ key) => find(key) !== undefined });
}

/** @param {number} value */
export function number(value) {
  return numbers.format(value);
}

/**
 * Joins with commas and "and".
 * @param {string[]} items
 */
export function list(items) {
  return lists.format(items.map(isolated));
}

/**
 * Joins with commas and "or".
 * @param {string[]} items
 */
export function alternatives(items) {
  return new Intl.ListFormat(listLocale, { type: "disjunction" }).format(items.map(isolated));
}

/**
 * Keeps text in the other direction, such as a name, from reordering the sentence around it.
 * @param {string} text
 */
export function isolated(text) {
  const foreign = direction === "rtl" ? LEFT_TO_RIGHT : RIGHT_TO_LEFT;
  const native = direction === "rtl" ? RIGHT_TO_LEFT : LEFT_TO_RIGHT;
  if (!foreign.test(text)) return text;
  // A phrase in both scripts follows the page, whichever script it starts with.
  const opening = !native.test(text) ? "\u2068" : direction === "rtl" ? "\u2067" : "\u2066";
  return `${opening}${text}\u2069`;
}

/** @param {unknown} value */
function formatParam(value) {
  return typeof value === "number" ? number(value) : isolated(String(value));
}

/**
 * @param {{one?: string, other: string}} forms
 * @param {number} count
 */
function pluralForm(forms, count) {
  return (plurals.select(count) === "one" && forms.one) || forms.other;
}
