// The ways onto the analysis board.

import { loadListing } from "../games.js";
import { post } from "../net/api.js";
import { AppError, errorMessage } from "../net/errors.js";
import { keepRecord } from "../replay/opened.js";
import { urls } from "../urls.js";

/** @import { GameRecord } from "#server/api" */

/**
 * @param {GameRecord} record
 * @param {number} [moves] after how many of its moves to begin; by default, all
 */
export function openAnalysis(record, moves) {
  // How the game ended, and how long its moves took, would not hold for other lines.
  const { tree, result, dropouts, times, ...line } = record;
  location.hash = urls.analysis(keepRecord(line), moves);
}

/**
 * @param {string} text of a position, or a link to one
 * @param {string[]} [names]
 * @returns {Promise<string>} the address of a board that starts there
 */
export async function keepPosition(text, names) {
  const { record } = await post("/app/positions", { text });
  const named = names?.length === record.players ? { names } : {};
  return urls.analysis(keepRecord({ ...record, ...named }));
}

/**
 * Only the position's own game has words for the rule that it breaks.
 * @param {string} text of a position, or a link to one
 * @param {unknown} error
 * @returns {Promise<never>}
 */
export async function refusePosition(text, error) {
  const name = text
    .toLowerCase()
    .replace(/^.*position\//s, "")
    .match(/[a-z_]+/)?.[0];
  const game = await loadListing(name ?? "").catch(() => null);
  if (!game || !(error instanceof AppError)) throw error;
  throw new AppError("in_words", { reason: errorMessage(error, game.t) });
}
