// Calls back someone who is looking elsewhere: by the tab's title, and by a notification.

import { t } from "../i18n.js";
import { readStored, writeStored } from "../storage.js";

/** @type {Notification | undefined} */
let shown;

/**
 * @param {string} place what the page shows
 * @param {string | null} [call] what waits for the reader
 */
export function setTitle(place, call = null) {
  document.title = [call && `● ${call}`, place, "Tinkertable"].filter(Boolean).join(" · ");
  if (!call) shown?.close();
}

/** Browsers keep notifications from pages on plain HTTP, and for good once they are denied. */
export function canNotify() {
  return isSecureContext && "Notification" in window && Notification.permission !== "denied";
}

export function wantsNotifications() {
  return canNotify() && Notification.permission === "granted" && readStored("notify", false);
}

/** @param {boolean} wanted */
export async function askForNotifications(wanted) {
  writeStored("notify", wanted && (await Notification.requestPermission()) === "granted");
}

/**
 * @param {string} call
 * @param {string} place
 */
export function showNotification(call, place) {
  if (document.hasFocus() || !wantsNotifications()) return;
  const body = t("alert.body", { game: place });
  try {
    shown = new Notification(call, { body, tag: location.pathname, icon: "/static/art/logo.svg" });
    shown.addEventListener("click", () => window.focus());
  } catch {
    // Android's browsers allow them only from a service worker. The title and sound remain.
  }
}
