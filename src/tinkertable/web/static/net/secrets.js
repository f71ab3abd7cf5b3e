// Secrets that this browser makes for its requests, so that any of them can be sent again.

import { readStored, writeStored } from "../storage.js";

const MAX_PENDING = 20;

export function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(18));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The secret for a request, which stays the same, in every tab, until it is settled.
 * @param {string} request a name for it
 */
export function pendingSecret(request) {
  const pending = allPending();
  const known = pending.find(([name]) => name === request)?.[1];
  if (known) return known;
  const secret = newSecret();
  writeStored("pending", [...pending, [request, secret]].slice(-MAX_PENDING));
  return secret;
}

/** @param {string | undefined} secret of a request that has had its answer */
export function settleSecret(secret) {
  const others = allPending().filter(([, each]) => each !== secret);
  writeStored("pending", others);
}

/** @returns {[string, string][]} */
function allPending() {
  return readStored("pending", []);
}
