// Draws the reader's attention to a live table: its news, its questions, and their turn.

import { t } from "../i18n.js";
import { setTitle, showNotification } from "../ui/alerts.js";
import { sound } from "../ui/sound.js";
import { toast } from "../ui/toasts.js";
import { localSeats } from "./actions.js";
import { noticeTexts } from "./notices.js";

/** @import { State } from "../net/types.js" */

/**
 * @param {string} place the game's title
 * @param {State | null} before
 * @param {State} state
 */
export function alertToChanges(place, before, state) {
  const call = callOf(state);
  setTitle(place, call);
  if (!before) return;
  if (call && call !== callOf(before)) {
    showNotification(call, place);
    // In a tab that is being watched, a turn rings once the board has caught up with it.
    if (document.hidden || call !== t("turn.yours")) sound("turn");
  }
  const lastSeen = before.table.notices.at(-1)?.id ?? -1;
  for (const { id, kind, seat, text } of noticeTexts(state.table)) {
    const ownDoing = ["joined", "returned"].includes(kind) && state.tokens.has(seat ?? -1);
    if (id > lastSeen && !ownDoing) toast(text);
  }
}

/** @param {State} state */
function callOf(state) {
  const { proposal, to_move } = state.table;
  if (proposal?.waiting.some((seat) => state.tokens.has(seat))) return t("alert.question");
  return to_move !== null && localSeats(state).includes(to_move) ? t("turn.yours") : null;
}
