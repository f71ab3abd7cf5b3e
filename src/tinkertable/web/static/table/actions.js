// What a browser can ask of a table, besides a move.

import { t } from "../i18n.js";
import { get, post, request } from "../net/api.js";
import { finishClaims } from "../net/claims.js";
import { AppError } from "../net/errors.js";
import { adoptTable } from "../net/player.js";
import { pendingSecret, settleSecret } from "../net/secrets.js";
import { copyTokens, forgetTable, grant, ownerToken, storedTokens } from "../net/tokens.js";
import { askToConfirm, closeDialogs } from "../ui/dialog.js";
import { downloadJson } from "../ui/download.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { namesOf } from "./names.js";
import { localSeats } from "./seats.js";

/** @import { Summary } from "#server/api" */
/** @import { State } from "../net/types.js" */

/**
 * Finishes what this browser has begun at a table, and learns which seats are its player's.
 * @param {string} id
 * @param {string} [invite] one to check
 * @returns {Promise<Summary>}
 */
export async function fetchSummary(id, invite) {
  await attempt(() => finishClaims(id));
  await adoptTable(id);
  const tables = [{ id, tokens: storedTokens(id).tokens, invite }];
  const [table] = await post("/app/summaries", { tables });
  if (!table) throw new AppError("no_table");
  if (table.damaged) throw new AppError("table_damaged");
  grant(table);
  return table;
}

/**
 * The same request, made again from the same state of the table, is taken for a repeat.
 * @template {string} Route
 * @param {State} state
 * @param {number} seat one that this browser holds
 * @param {Route} route
 * @param {object} [body]
 */
export function postAsSeat({ table, tokens }, seat, route, body = {}) {
  const key = [table.number, table.notices.at(-1)?.id, table.proposal?.id].join();
  return post(`/app/tables/${table.id}/${route}`, { ...body, key }, tokens.get(seat));
}

/**
 * @param {string} id
 * @param {number} seat
 * @param {string} [token] the seat's own, if this browser holds it
 * @returns {Promise<string>} an invitation to that seat alone
 */
export async function issueLink(id, seat, token) {
  const key = pendingSecret(`link ${id} ${seat}`);
  const { invite } = await post(`/app/tables/${id}/links`, { seat, key }, token ?? ownerToken(id));
  settleSecret(key);
  return invite;
}

/**
 * @param {State} state
 * @param {number} seat
 * @returns {Promise<Summary | null>} null if the user thought better of it
 */
export async function proposeBot(state, seat) {
  const { seats } = state.table;
  const [title, text] = seats[seat].claimed
    ? [t("replace.title", { name: namesOf(seats)[seat] }), t("replace.text")]
    : [t("replace.free.title"), t("replace.free.text")];
  if (!(await askToConfirm(title, text, t("seat.replace")))) return null;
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

/**
 * @param {State} state
 * @param {number} seat
 * @param {"resign" | "abort"} ending
 */
export async function endGame({ table, tokens }, seat, ending) {
  const title = t(`${ending}.title`, { name: namesOf(table.seats)[seat] });
  if (!(await askToConfirm(title, t(`${ending}.text`), t(ending)))) return;
  await post(`/api/tables/${table.id}/${ending}`, {}, tokens.get(seat));
}

/**
 * Whether this browser may delete a table. Nobody may delete a game that counts for a rating.
 * @param {Summary} table
 */
export function canDelete({ id, rated, result }) {
  return Boolean(ownerToken(id)) && (!rated || result?.reason === "aborted");
}

/**
 * Goes to the rematch. A player asks the server, which starts one if there is none.
 * @param {State} state
 */
export async function rematch({ table, tokens }) {
  const owner = ownerToken(table.id);
  let next = table.rematch;
  for (const secret of tokens.size || !owner ? tokens.values() : [owner]) {
    next = (await post(`/app/tables/${table.id}/rematch`, {}, secret)).id;
  }
  if (!next) return;
  copyTokens(table.id, next, true);
  location.hash = urls.table(next);
}

/**
 * @param {string} id
 * @returns {Promise<boolean>} whether the user went through with it
 */
export async function deleteTable(id) {
  if (!(await askToConfirm(t("delete.title"), t("delete.text"), t("delete")))) return false;
  await request("DELETE", `/api/tables/${id}`, ownerToken(id)).catch((error) => {
    if (error.code !== "no_table") throw error;
  });
  forgetTable(id);
  return true;
}

/** @param {string} id */
export async function downloadRecord(id) {
  const record = await get(`/api/tables/${id}/record`);
  downloadJson(`${record.game}-${id}.json`, record);
}
