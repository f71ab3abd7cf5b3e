// A link to a position, which leads on to an analysis board of this browser's own.

import { keepPosition } from "../analysis/open.js";
import { loadListing } from "../games.js";
import { AppError, errorMessage } from "../net/errors.js";
import { FEW_TRIES, withRetries } from "../replay/retry.js";

/** @type {import("./types.js").PageLoader} */
export async function load([text], { signal }) {
  try {
    const address = await withRetries(() => keepPosition(text), signal, FEW_TRIES);
    if (address && !signal.aborted) location.replace(address);
    return null;
  } catch (error) {
    // Only the position's own game has words for the rule that it breaks.
    const game = await loadListing(text.toLowerCase().split(/\W/)[0]).catch(() => null);
    if (!game || !(error instanceof AppError)) throw error;
    throw new AppError("in_words", { reason: errorMessage(error, game.t) });
  }
}
