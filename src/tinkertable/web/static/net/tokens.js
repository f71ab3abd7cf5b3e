// The secrets that this browser holds: the host's token, and each table's tokens and invitation.

import { readStored, writeStored } from "../storage.js";
import { settleSecret } from "./secrets.js";

/** @import { Access, Summary } from "#server/api" */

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
 * @property {boolean} [adopted] whether the player has taken any of its secrets over
 */

/** @type {Map<string, Access>} tokens that work only beside the player's cookie, by table */
const granted = new Map();

/** @returns {Record<string, Tokens>} the oldest first */
function allTokens() {
  return readStored("tables", {});
}

/**
 * @param {string} id
 * @returns {Tokens}
 */
export function storedTokens(id) {
  return allTokens()[keyOf(id)] ?? { tokens: [] };
}

/**
 * The stored tokens, and the player's as the table's last summary gave them.
 * @param {string} id
 * @returns {Tokens}
 */
export function tokensOf(id) {
  const [stored, access] = [storedTokens(id), granted.get(id)];
  if (!access) return stored;
  const tokens = [...stored.tokens, ...access.tokens];
  return { ...stored, tokens, owner: stored.owner ?? access.owner ?? undefined };
}

/** @param {Summary} table */
export function grant({ id, access }) {
  if (access) granted.set(id, access);
  else granted.delete(id);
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
  const { tokens, rematch } = storedTokens(id);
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
  const [had, access] = [tokensOf(id).tokens, granted.get(id)];
  /** @param {string[]} tokens */
  const working = (tokens) => tokens.filter((token) => !ended.includes(token));
  if (working(had).length === had.length) return false;
  if (access) granted.set(id, { ...access, tokens: working(access.tokens) });
  saveTokens(id, { tokens: working(storedTokens(id).tokens), shared: working(had).length > 0 });
  return true;
}

/**
 * A rematch takes the tokens of the table before it: unasked only once, so that it can be removed.
 * @param {string} id
 * @param {string} next
 * @param {boolean} [asked]
 */
export function copyTokens(id, next, asked = false) {
  const { tokens, owner, invite, rematch, adopted } = storedTokens(id);
  if (!(tokens.length || owner || invite) || (rematch === next && !asked)) return;
  saveTokens(id, { rematch: next });
  if (!(keyOf(next) in allTokens())) saveTokens(next, { tokens, owner, invite, adopted });
}

/** @param {string} id */
export function forgetTable(id) {
  const { [keyOf(id)]: forgotten, ...others } = allTokens();
  writeStored("tables", others);
  settleSecret(forgotten?.key);
}

/** The tables in which this browser has a part that is not its player's, the latest last. */
export function knownTables() {
  return Object.entries(allTokens())
    .filter(([, { tokens, owner, adopted }]) => !adopted || tokens.length || owner)
    .map(([key, { tokens }]) => ({ id: key.slice(1), tokens }));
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
