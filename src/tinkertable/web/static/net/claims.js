// Making a table and taking seats. Each step is stored first, so a lost answer costs nothing.

import { post } from "./api.js";
import { AppError } from "./errors.js";
import { newSecret, pendingSecret, settleSecret } from "./secrets.js";
import { addToken, saveTokens, tokensOf } from "./tokens.js";

/** @import { Claim } from "./tokens.js" */

// After any other error the server has seated nobody.
const UNDECIDED = ["unreachable", "storage_failed", "too_fast"];

/**
 * Makes a table and seats the people at this screen. If that is cut short, asking for the same
 * again goes on with the same table.
 * @param {"/api/tables" | "/app/reviews/tables"} route
 * @param {object} body
 * @param {{name: string, seat?: number}[]} people
 * @returns {Promise<string>} its id
 */
export async function openTable(route, body, people) {
  const key = pendingSecret(route);
  const { id, invite, owner } = await post(route, { ...body, key });
  if (!tokensOf(id).invite) {
    const claims = people.map((person) => ({ ...person, invite, token: newSecret() }));
    saveTokens(id, { invite, owner, claims, key });
  }
  await finishClaims(id);
  return id;
}

/**
 * The token for an invitation. Every tab that has it open gets the same, and so the same seat.
 * @param {string} invite
 */
export function tokenForInvite(invite) {
  return pendingSecret(`claim ${invite}`);
}

/**
 * @param {string} id
 * @param {Claim} claim
 */
export function claimSeat(id, claim) {
  saveTokens(id, { claims: [...otherClaims(id, claim), claim] });
  return finishClaims(id);
}

/**
 * Sends each claim that has had no answer, and keeps its token.
 * @param {string} id
 */
export async function finishClaims(id) {
  const { claims = [], key } = tokensOf(id);
  for (const claim of claims) {
    try {
      addToken(id, (await post(`/api/tables/${id}/seats`, claim)).token);
    } catch (error) {
      if (error instanceof AppError && !UNDECIDED.includes(error.code)) settleClaim(id, claim);
      throw error;
    }
    settleClaim(id, claim);
  }
  if (!key) return;
  settleSecret(key);
  saveTokens(id, { key: undefined });
}

/** @type {(id: string, claim: Claim) => Claim[]} */
const otherClaims = (id, { token }) =>
  (tokensOf(id).claims ?? []).filter((other) => other.token !== token);

/** @type {(id: string, claim: Claim) => void} */
const settleClaim = (id, claim) => {
  const others = otherClaims(id, claim);
  saveTokens(id, { claims: others.length ? others : undefined });
  settleSecret(claim.token);
};
