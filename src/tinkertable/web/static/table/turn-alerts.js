// Alerts the reader to a live table's notices, to its questions, and to their turn.

import { t } from "../i18n.js";
import { showNotification } from "../ui/alerts.js";
import { sound } from "../ui/sound.js";
import { toast } from "../ui/toasts.js";
import { noticeTexts } from "./notices.js";
import { askedSeat, localSeats } from "./seats.js";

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
  for (const { kind, by, text } of noticesSince(before, state)) {
    const ownDoing = ["joined", "returned", "rematch"].includes(kind) && state.tokens.has(by ?? -1);
    if (ownDoing) continue;
    toast(text);
    if (kind !== "rematch") continue;
    showNotification(text, title);
    sound("turn");
  }
}

/**
 * @param {State} before
 * @param {State} state
 */
export function noticesSince(before, state) {
  const lastSeen = before.table.notices.at(-1)?.id ?? -1;
  return noticeTexts(state.table).filter(({ id }) => id > lastSeen);
}

/**
 * What the table wants of someone at this screen, if anything.
 * @param {State} state
 */
export function promptOf(state) {
  const { to_move } = state.table;
  if (askedSeat(state) !== null) return t("alert.question");
  return to_move !== null && localSeats(state).includes(to_move) ? t("turn.yours") : null;
}
