// Tells people things in passing: on the screen, and to screen readers.

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { AppError, errorMessage } from "../net/errors.js";

const SHOWN_MS = { info: 4000, error: 8000, wait: 300000 };
const MAX_TOASTS = 3;
const MAX_ANNOUNCEMENTS = 12;

const spoken = el("div", { class: "visually-hidden", id: "announcements", "aria-live": "polite" });
document.body.append(spoken);

/** @param {string} text */
export function announce(text) {
  spoken.append(el("p", null, text));
  if (spoken.childElementCount > MAX_ANNOUNCEMENTS) spoken.firstElementChild?.remove();
}

/**
 * @param {string} text
 * @param {keyof typeof SHOWN_MS} [kind]
 */
export function toast(text, kind = "info") {
  // A modal dialog covers everything else, and hides it from screen readers.
  const place = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const tray =
    place.querySelector(":scope > .toasts") ?? place.appendChild(el("div", { class: "toasts" }));
  for (const other of [...tray.children]) if (other.textContent === text) other.remove();
  if (tray.childElementCount >= MAX_TOASTS) tray.firstElementChild?.remove();
  const notice = el("p", { class: ["toast", kind], role: "alert" }, text);
  tray.append(notice);
  setTimeout(() => notice.remove(), SHOWN_MS[kind]);
  return notice;
}

/**
 * Does something that may be refused, and then says why.
 * @param {() => unknown} action
 * @param {typeof t} [translate] one that also knows a game's refusals
 * @returns {Promise<boolean>} whether it was done
 */
export async function attempt(action, translate = t) {
  try {
    await action();
    return true;
  } catch (error) {
    if (!(error instanceof AppError)) reportError(error);
    toast(errorMessage(error, translate), "error");
    return false;
  }
}
