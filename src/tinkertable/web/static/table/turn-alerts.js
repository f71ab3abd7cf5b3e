// Alerts the reader to a live table's notices, to its questions, and to their turn.

import { t } from "../i18n.js";
import { showNotification } from "../ui/alerts.js";
import { sound } from "../ui/sound.js";
import { toast } from "../ui/toasts.js";
import { noticeTexts } from "./notices.js";
import { localSeats } from "./seats.js";

/** @import { State } from "../net/types.js" */

/**
 * @param {string} title the game's
 * @param {State} before
 * @param {State} state
 */
export function alertToChanges(title, before, state) {
  const prompt = promptOf(state);
  if (prompt && prompt !== promptOf(before)) {
    showNotification(prompt, title);
    // In a tab that is being watched, a turn rings once the board has caught up with it.
    if (document.hidden || prompt !== t("turn.yours")) sound("turn");
  }
  const lastSeen = before.table.notices.at(-1)?.id ?? -1;
  for (const { id, kind, seat, text } of noticeTexts(state.table)) {
    const ownDoing = ["joined", "returned"].includes(kind) && state.tokens.has(seat ?? -1);
    if (id > lastSeen && !ownDoing) toast(text);
  }
}

/**
 * What the table wants of someone at this screen, if anything.
 * @param {State} state
 */
export function promptOf(state) {
  const { proposal, to_move } = state.table;
  if (proposal?.waiting.some((seat) => state.tokens.has(seat))) return t("alert.question");
  return to_move !== null && localSeats(state).includes(to_move) ? t("turn.yours") : null;
}
