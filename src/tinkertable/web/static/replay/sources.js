// Where a replay gets its frames: from a table on the server, or from a record that was opened.

import { get, post } from "../net/api.js";
import { tokensOf } from "../net/tokens.js";
import { fetchSummary } from "../table/actions.js";
import { moverNames, namesInRecord, namesOf } from "../table/names.js";
import { heldSeats } from "../table/seats.js";
import { keptRecord } from "./opened.js";

/** @import { GameRecord, Frame as SentFrame } from "#server/api" */
/** @import { Frame } from "../types.js" */

/**
 * @typedef {object} Source
 * @property {Frame} last with the whole log
 * @property {number | null} seat whose view to start with
 * @property {boolean} open whether any seat's view may be asked for
 * @property {(moves: number, seat: number | null) => Promise<SentFrame>} frameAt without a log
 * @property {() => Promise<GameRecord>} record refused for a table whose game is not over
 */

/** @type {(sent: SentFrame, names: string[]) => Frame} for a frame whose log starts at 0 */
const lastFrame = (sent, names) => /** @type {Frame} */ ({ ...sent, names, fresh: 0, hint: null });

/**
 * Completes the frame after so many moves from the game's last, which has the log.
 * @param {Frame} last
 * @param {SentFrame} sent
 * @param {number} moves
 * @returns {Frame}
 */
export function earlierFrame(last, sent, moves) {
  const { result, dropouts, seconds } = sent;
  return { ...last, ...sent, result, dropouts, seconds, log: last.log.slice(0, moves) };
}

/**
 * @param {string} id
 * @returns {Promise<Source>}
 */
export async function tableSource(id) {
  const table = await fetchSummary(id);
  const { tokens, shared } = tokensOf(id);
  const mine = heldSeats(table);
  // Where several people share the screen, a game under way is replayed as a spectator saw it.
  const alone = mine.length === 1 && tokens.length === 1 && !shared;
  const token = alone ? tokens[0] : null;
  /** @type {(moves: number, seat: number | null, from?: number) => Promise<SentFrame>} */
  const frameAt = (moves, seat, from = moves) => {
    const viewer = table.over && seat !== null ? `&seat=${seat}` : "";
    return get(`/app/tables/${id}/frames/${moves}?log_from=${from}${viewer}`, token);
  };
  const seat = table.over ? (mine[0] ?? 0) : null;
  const sent = await frameAt(table.moves, seat, 0);
  const last = { ...lastFrame(sent, namesOf(table.seats)), movers: moverNames(table, sent.log) };
  const record = () => get(`/api/tables/${id}/record`);
  return { last, seat, open: table.over, frameAt, record };
}

/**
 * @param {string} [key]
 * @returns {Promise<Source>}
 */
export async function recordSource(key) {
  const record = keptRecord(key);
  /** @type {(moves: number | undefined, seat: number | null) => Promise<SentFrame>} */
  const frameAt = async (moves, seat) =>
    (await post("/app/frames", { record, moves, seat, log_from: moves ?? 0 })).frame;
  const sent = await frameAt(undefined, 0);
  const names = namesInRecord(record);
  return { last: lastFrame(sent, names), seat: 0, open: true, frameAt, record: async () => record };
}
