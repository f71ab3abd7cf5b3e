// What is wrong with a card file, or worth a second look, in the reader's language.

import { el } from "../../../dom.js";
import { list } from "../../../i18n.js";
import { AppError, errorMessage } from "../../../net/errors.js";

/** @import { Translate } from "../../../types.js" */

/** @typedef {{code: string, message: string, params: Record<string, unknown>}} Problem */

const INNER = "reason_";
// The engine sends these as lists in English.
const LISTS = ["cards", "extra", "absent", "columns"];

/**
 * @param {string} title
 * @param {Problem[]} problems
 * @param {Translate} t
 * @param {string} [look]
 */
export function report(title, problems, t, look) {
  const items = problems.map((problem) => el("li", null, cardErrorText(problem, t)));
  return [
    el("p", { class: look }, title),
    items.length > 0 && el("ul", { tabindex: 0, "aria-label": title }, items),
  ];
}

/**
 * @param {Problem} problem
 * @param {Translate} t
 * @returns {string}
 */
function cardErrorText({ code, message, params }, t) {
  if (code === "bad_card")
    return t("error.bad_card", { ...params, reason: cardErrorText(causeOf(params), t) });
  const lists = LISTS.filter((name) => name in params).map((name) => [
    name,
    list(String(params[name]).split(/, | and | or /)),
  ]);
  const error = new AppError(code, { ...params, ...Object.fromEntries(lists) }, message);
  const words = errorMessage(error, /** @type {Parameters<typeof errorMessage>[1]} */ (t));
  const { suggestion } = params;
  return suggestion && words !== message ? `${words} ${t("upload.meant", { suggestion })}` : words;
}

/**
 * A problem in a cell carries its cause among its own parameters.
 * @param {Record<string, unknown>} params
 * @returns {Problem}
 */
function causeOf(params) {
  const inner = Object.entries(params)
    .filter(([name]) => name.startsWith(INNER))
    .map(([name, value]) => [name.slice(INNER.length), value]);
  return {
    code: String(params.reason_code),
    message: String(params.reason),
    params: Object.fromEntries(inner),
  };
}
