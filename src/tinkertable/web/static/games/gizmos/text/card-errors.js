// What is wrong with a card file, or worth a second look, in the reader's language.

import { alternatives, list } from "../../../i18n.js";
import { AppError, errorMessage } from "../../../net/errors.js";

/** @import { Translate } from "../../../types.js" */

/** @typedef {{code: string, message: string, params: Record<string, unknown>}} CardError */

const INNER = "reason_";
// The engine sends these as lists in English.
const LISTS = ["cards", "columns"];

/**
 * @param {CardError} error
 * @param {Translate} t
 * @returns {string}
 */
export function cardErrorText(error, t) {
  const { row, sheet, column } = error.params;
  const reason = problemText(error, t);
  if (!row) return reason;
  const text = t(error.code === "bad_card" ? "error.bad_card" : "place.row", {
    row,
    column,
    reason,
  });
  return sheet ? t("place.sheet", { sheet, text }) : text;
}

/**
 * What is wrong, without where it is.
 * @param {CardError} error
 * @param {Translate} t
 * @returns {string}
 */
export function problemText({ code, message, params }, t) {
  if (code === "bad_card") return problemText(causeOf(params), t);
  const lists = LISTS.filter((name) => name in params).map((name) => [
    name,
    list(String(params[name]).split(/, | and | or /)),
  ]);
  const forms = String(params.examples ?? "").match(/"[^"]+"/g) ?? [];
  const own = { ...params, ...Object.fromEntries(lists), examples: alternatives(forms) };
  const listed = new AppError(code, own, message);
  const text = errorMessage(listed, /** @type {Parameters<typeof errorMessage>[1]} */ (t));
  const { suggestion } = params;
  return suggestion && text !== message ? `${text} ${t("upload.meant", { suggestion })}` : text;
}

/**
 * An error in a cell carries its cause among its own parameters.
 * @param {Record<string, unknown>} params
 * @returns {CardError}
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
