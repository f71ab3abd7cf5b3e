// Says why a wait is long, while the server is still compiling.

import { t } from "../i18n.js";
import { toast } from "../ui/toasts.js";
import { get } from "./api.js";

/** @import { Catalogue } from "#server/api" */

const SLOW_MS = 1500;
let allCompiled = false;

/**
 * Call it as a wait begins, and what it returns as the wait ends.
 * @param {string} game
 * @param {boolean} thinking whether a bot or the coach is waited for
 */
export function explainCompiling(game, thinking) {
  let waiting = true;
  /** @type {{key: string, dismiss: () => void} | null} */
  let shown = null;
  /** @param {string | null} key */
  function show(key) {
    if (key === shown?.key) return;
    shown?.dismiss();
    shown = key ? { key, dismiss: toast(t(key), "wait") } : null;
  }
  async function check() {
    if (!waiting || allCompiled) return show(null);
    const now = await get("/app/catalogue").catch(() => null);
    if (!waiting) return;
    allCompiled = now?.bots_ready ?? false;
    show(now && reasonFor(now, game, thinking));
    setTimeout(check, SLOW_MS);
  }
  if (!allCompiled) setTimeout(check, SLOW_MS);
  return () => {
    waiting = false;
    show(null);
  };
}

/**
 * @param {Catalogue} now
 * @param {string} game
 * @param {boolean} thinking
 */
function reasonFor({ games, bots_ready }, game, thinking) {
  if (games.some(({ name, ready }) => name === game && !ready)) return "preparing";
  return thinking && !bots_ready ? "preparing.bots" : null;
}
