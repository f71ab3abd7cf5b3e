// An error with a code, mostly from the server, and how to put it in the reader's language.

import { alternatives } from "../i18n.js";

/** @import { ErrorJson } from "#server/api" */
/** @import { t } from "../i18n.js" */

const NESTED = "reason_";

export class AppError extends Error {
  /** The HTTP status of a refusal. */
  status = 0;

  /**
   * @param {string} code
   * @param {Record<string, unknown>} [params]
   * @param {string} [message] the server's English
   * @param {ErrorJson[]} [problems] all that is wrong with a file
   */
  constructor(code, params = {}, message = code, problems = []) {
    super(message);
    this.code = code;
    this.params = params;
    this.problems = problems;
  }
}

/**
 * @param {unknown} error
 * @param {typeof t} translate
 */
export function errorMessage(error, translate) {
  if (!(error instanceof AppError)) return translate("error.unexpected");
  return translated(error.code, error.params, translate) ?? error.message;
}

/**
 * An error may hold its cause, whose code and parameters start with "reason_".
 * @param {unknown} code
 * @param {Record<string, unknown>} params
 * @param {typeof t} translate
 * @returns {string | null} null for a code that only a newer server knows
 */
function translated(code, params, translate) {
  if (!translate.has(`error.${code}`)) return null;
  const inner = Object.entries(params)
    .filter(([name]) => name.startsWith(NESTED))
    .map(([name, value]) => [name.slice(NESTED.length), value]);
  const cause = Object.fromEntries(inner);
  const reason = translated(cause.code, cause, translate) ?? params.reason;
  const text = translate(`error.${code}`, { ...params, reason });
  if (typeof params.known !== "string") return text;
  // The server sends the names that it knows as a list in English.
  const known = alternatives(params.known.split(/, | or /));
  return `${text} ${translate("error.choose", { known })}`;
}
