// A refusal from the server, and how to put it in the reader's language.

/** @import { t } from "../i18n.js" */

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {Record<string, unknown>} [params]
   * @param {string} [message] the server's English
   */
  constructor(code, params = {}, message = code) {
    super(message);
    this.code = code;
    this.params = params;
  }
}

/**
 * @param {unknown} error
 * @param {typeof t} translate
 */
export function explain(error, translate) {
  if (!(error instanceof Refusal)) return translate("refusal.unexpected");
  const key = `refusal.${error.code}`;
  // A newer server may know a code that this page does not.
  return translate.has(key) ? translate(key, error.params) : error.message;
}
