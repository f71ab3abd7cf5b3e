// The secrets that this browser holds: the host's token, and each table's tokens and invitation.

import { readStored, writeStored } from "../storage.js";

/** @typedef {{tokens: string[], owner?: string, invite?: string}} Tokens */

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
 * A rematch takes the tokens of the table before it.
 * @param {string} id
 * @param {string} next
 */
export function copyTokens(id, next) {
  const old = tokensOf(id);
  if ((old.tokens.length || old.owner) && !tokensOf(next).tokens.length) saveTokens(next, old);
}

/** @param {string} id */
export function forgetTable(id) {
  const { [keyOf(id)]: _, ...others } = allTokens();
  writeStored("tables", others);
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
