// Tells people things in passing: on the screen, and to screen readers.

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { explain, Refusal } from "../net/errors.js";

const SHOWN_MS = { news: 4000, refusal: 8000, wait: 300000 };
const MOST_SHOWN = 3;
const MOST_SPOKEN = 12;

const spoken = el("div", { class: "unseen", id: "spoken", "aria-live": "polite" });
document.body.append(spoken);

/** @param {string} text */
export function announce(text) {
  spoken.append(el("p", null, text));
  if (spoken.childElementCount > MOST_SPOKEN) spoken.firstElementChild?.remove();
}

/**
 * @param {string} text
 * @param {keyof typeof SHOWN_MS} [kind]
 */
export function notify(text, kind = "news") {
  // A modal dialog covers everything else, and hides it from screen readers.
  const place = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const tray =
    place.querySelector(":scope > .notices") ?? place.appendChild(el("div", { class: "notices" }));
  for (const other of [...tray.children]) if (other.textContent === text) other.remove();
  if (tray.childElementCount >= MOST_SHOWN) tray.firstElementChild?.remove();
  const notice = el("p", { class: ["notice", kind], role: "alert" }, text);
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
    if (!(error instanceof Refusal)) reportError(error);
    notify(explain(error, translate), "refusal");
    return false;
  }
}
