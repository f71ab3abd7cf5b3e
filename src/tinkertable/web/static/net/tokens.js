// The secrets that this browser holds: the host's token, and each table's tokens and invitation.

import { readStored, writeStored } from "../storage.js";
import { settleSecret } from "./secrets.js";

/** @typedef {{invite: string, token: string, name: string, seat?: number}} Claim */

/**
 * @typedef {object} Tokens
 * @property {string[]} tokens
 * @property {string} [owner]
 * @property {string} [invite]
 * @property {string} [key] with which the table was made, until everyone here is seated
 * @property {Claim[]} [claims] that have had no answer
 * @property {boolean} [shared] whether several people have sat at this screen
 * @property {string} [rematch] the table that has been given these tokens
 */

/** @returns {Record<string, Tokens>} the oldest first */
function allTokens() {
  return readStored("tables", {});
}

/**
 * @param {string} id
 * @returns {Tokens}
 */
export function tokensOf(id) {
  return allTokens()[keyOf(id)] ?? { tokens: [] };
}

/**
 * @param {string} id
 * @param {Partial<Tokens>} change
 */
export function saveTokens(id, change) {
  const { [keyOf(id)]: old = { tokens: [] }, ...others } = allTokens();
  writeStored("tables", { ...others, [keyOf(id)]: { ...old, ...change } });
}

/**
 * Keeps a seat's token, which also works at the rematches that follow.
 * @param {string} id
 * @param {string} token
 */
export function addToken(id, token) {
  const { tokens, rematch } = tokensOf(id);
  saveTokens(id, { tokens: [...new Set([...tokens, token])] });
  if (rematch && keyOf(rematch) in allTokens()) addToken(rematch, token);
}

/**
 * Forgets the tokens that have lost their seats. The screen counts as shared while any is left.
 * @param {string} id
 * @param {string[]} ended
 * @returns {boolean} whether it had any of them
 */
export function dropTokens(id, ended) {
  const had = tokensOf(id).tokens;
  const tokens = had.filter((token) => !ended.includes(token));
  if (tokens.length < had.length) saveTokens(id, { tokens, shared: tokens.length > 0 });
  return tokens.length < had.length;
}

/**
 * A rematch takes the tokens of the table before it: unasked only once, so that it can be removed.
 * @param {string} id
 * @param {string} next
 * @param {boolean} [asked]
 */
export function copyTokens(id, next, asked = false) {
  const { tokens, owner, invite, rematch } = tokensOf(id);
  if (!(tokens.length || owner) || (rematch === next && !asked)) return;
  saveTokens(id, { rematch: next });
  if (!tokensOf(next).tokens.length) saveTokens(next, { tokens, owner, invite });
}

/** @param {string} id */
export function forgetTable(id) {
  const { [keyOf(id)]: forgotten, ...others } = allTokens();
  writeStored("tables", others);
  settleSecret(forgotten?.key);
}

/** The tables that this browser has a part in, the latest last. */
export function knownTables() {
  return Object.entries(allTokens()).map(([key, { tokens }]) => ({ id: key.slice(1), tokens }));
}

/** @returns {string | null} */
export function hostToken() {
  return readStored("host", null);
}

/**
 * The secret, if any, that lets this browser delete a table and issue links for its seats.
 * @param {string} id
 */
export function ownerToken(id) {
  return tokensOf(id).owner ?? hostToken();
}

/**
 * An id comes from the address bar, and must not be taken for a property that every object has.
 * @param {string} id
 */
function keyOf(id) {
  return `/${id}`;
}
