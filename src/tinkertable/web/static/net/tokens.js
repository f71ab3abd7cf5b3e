// The secrets that this browser holds: the host's key, and each table's tokens and invitation.

import { recall, remember } from "../storage.js";

/** @typedef {{tokens: string[], owner?: string, invite?: string}} Keys */

/** @returns {Record<string, Keys>} the oldest first */
function allKeys() {
  return recall("tables", {});
}

/**
 * @param {string} id
 * @returns {Keys}
 */
export function keysOf(id) {
  return allKeys()[slot(id)] ?? { tokens: [] };
}

/**
 * @param {string} id
 * @param {Partial<Keys>} change
 */
export function keep(id, change) {
  const { [slot(id)]: old = { tokens: [] }, ...others } = allKeys();
  remember("tables", { ...others, [slot(id)]: { ...old, ...change } });
}

/** @param {string} id */
export function forget(id) {
  const { [slot(id)]: _, ...others } = allKeys();
  remember("tables", others);
}

/** The tables that this browser has a part in, the latest last. */
export function knownTables() {
  return Object.entries(allKeys()).map(([key, { tokens }]) => ({ id: key.slice(1), tokens }));
}

/** @returns {string | null} */
export function hostKey() {
  return recall("host", null);
}

/**
 * The secret, if any, that lets this browser delete a table and issue links for its seats.
 * @param {string} id
 */
export function authorityOver(id) {
  return keysOf(id).owner ?? hostKey();
}

/**
 * An id comes from the address bar, and must not be taken for a property that every object has.
 * @param {string} id
 */
function slot(id) {
  return `/${id}`;
}
