// Asks again for what a replay or a review needs, while the server is away or busy.

import { AppError } from "../net/errors.js";
import { messages } from "../ui/toasts.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 5000;
/** For a request that the reader can do nothing without, and should soon hear the end of. */
export const FEW_TRIES = 4;

let unanswered = 0;

/**
 * Repeats a request that changes nothing on the server, until it is answered or refused for good.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {AbortSignal} signal
 * @param {number} [tries]
 * @returns {Promise<T | null>} null if the answer stopped being wanted while it failed
 */
export async function withRetries(ask, signal, tries = Infinity) {
  let lost = false;
  try {
    for (let tried = 1; !signal.aborted; tried++) {
      try {
        return await ask();
      } catch (error) {
        if (!isTemporary(error) || tried === tries) throw error;
        if (!lost && error.code === "unreachable") {
          lost = true;
          messages.update({ offline: ++unanswered > 0 });
        }
      }
      await wait(Math.min(FIRST_WAIT_MS * 2 ** (tried - 1), LONGEST_WAIT_MS), signal);
    }
    return null;
  } finally {
    if (lost) messages.update({ offline: --unanswered > 0 });
  }
}

/**
 * @param {unknown} error
 * @returns {error is AppError}
 */
function isTemporary(error) {
  if (!(error instanceof AppError)) return false;
  return error.code === "unreachable" || error.status === 429 || error.status >= 500;
}

/** @type {(milliseconds: number, signal: AbortSignal) => Promise<unknown>} */
const wait = (milliseconds, signal) =>
  new Promise((resolve) => {
    setTimeout(resolve, signal.aborted ? 0 : milliseconds);
    signal.addEventListener("abort", resolve, { once: true });
  });
