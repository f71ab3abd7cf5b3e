// What a browser can ask of a table, besides a move.

import { t } from "../i18n.js";
import { get, post, request } from "../net/api.js";
import { AppError } from "../net/errors.js";
import { copyTokens, forgetTable, ownerToken, saveTokens, tokensOf } from "../net/tokens.js";
import { askToConfirm, closeDialogs } from "../ui/dialog.js";
import { urls } from "../urls.js";
import { localSeats } from "./seats.js";

/** @import { Summary } from "#server/api" */
/** @import { State } from "../net/types.js" */

/**
 * @param {string} id
 * @returns {Promise<Summary>}
 */
export async function fetchSummary(id) {
  const [table] = await post("/app/summaries", { tables: [{ id, tokens: tokensOf(id).tokens }] });
  if (!table) throw new AppError("no_table");
  if (table.damaged) throw new AppError("table_damaged");
  return table;
}

/**
 * @template {string} Route
 * @param {State} state
 * @param {number} seat one that this browser holds
 * @param {Route} route
 * @param {object} [body]
 */
export function postAsSeat({ table, tokens }, seat, route, body = {}) {
  return post(`/app/tables/${table.id}/${route}`, body, tokens.get(seat));
}

/**
 * Answers the open proposal for everyone at this screen who has yet to.
 * @param {State} state
 * @param {boolean} agree
 */
export async function answerProposal(state, agree) {
  const { proposal } = state.table;
  if (!proposal) return;
  const seats = [...proposal.waiting, ...(agree ? [] : [proposal.by])].filter((seat) =>
    state.tokens.has(seat),
  );
  for (const seat of agree ? seats : seats.slice(0, 1)) {
    await postAsSeat(state, seat, "answers", { proposal: proposal.id, agree });
  }
}

/**
 * Takes a seat, and keeps its token.
 * @param {string} id
 * @param {{invite?: string, name: string, seat?: number}} claim
 */
export async function claimSeat(id, claim) {
  const { token } = await post(`/api/tables/${id}/seats`, claim);
  saveTokens(id, { tokens: [...tokensOf(id).tokens, token] });
}

/**
 * @param {string} id
 * @param {number} seat
 * @param {string} [token] the seat's own, if this browser holds it
 * @returns {Promise<string>} an invitation to that seat alone
 */
export async function issueLink(id, seat, token) {
  return (await post(`/app/tables/${id}/links`, { seat }, token ?? ownerToken(id))).invite;
}

/**
 * @param {State} state
 * @param {number} seat
 */
export function proposeBot(state, seat) {
  return postAsSeat(state, localSeats(state)[0], "proposals", { kind: "bot", seat });
}

/**
 * @param {State} state
 * @param {number} seat
 */
export async function leaveSeat(state, seat) {
  if (!(await askToConfirm(t("leave.title"), t("leave.text"), t("seat.leave")))) return;
  await postAsSeat(state, seat, "leave");
  closeDialogs();
}

/** @param {State} state */
export async function rematch({ table, tokens }) {
  const secret = [...tokens.values()][0] ?? ownerToken(table.id);
  const next = table.rematch ?? (await post(`/app/tables/${table.id}/rematch`, {}, secret)).id;
  copyTokens(table.id, next);
  location.hash = urls.table(next);
}

/**
 * @param {string} id
 * @returns {Promise<boolean>} whether the user went through with it
 */
export async function deleteTable(id) {
  if (!(await askToConfirm(t("delete.title"), t("delete.text"), t("delete")))) return false;
  await request("DELETE", `/api/tables/${id}`, ownerToken(id));
  forgetTable(id);
  return true;
}

/** @param {string} id */
export async function downloadRecord(id) {
  const record = await get(`/api/tables/${id}/record`);
  const file = new Blob([`${JSON.stringify(record, null, 1)}\n`], { type: "application/json" });
  const href = URL.createObjectURL(file);
  const download = `${record.game}-${id}.json`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
