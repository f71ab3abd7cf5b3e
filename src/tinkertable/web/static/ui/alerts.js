// Alerts someone who is looking elsewhere: by the tab's title, and by a notification.

import { t } from "../i18n.js";
import { readStored, writeStored } from "../storage.js";
import { useLayoutEffect } from "../vendor/preact-hooks.js";

/** @type {Notification | undefined} */
let shown;

/**
 * @param {string} place what the page shows
 * @param {string | null} [prompt] what waits for the reader
 */
export function useTitle(place, prompt = null) {
  useLayoutEffect(() => {
    document.title = [prompt && `● ${prompt}`, place, "Tinkertable"].filter(Boolean).join(" · ");
    if (!prompt) shown?.close();
  }, [place, prompt]);
}

/** Browsers keep notifications from pages on plain HTTP, and for good once they are denied. */
export function canNotify() {
  return isSecureContext && "Notification" in window && Notification.permission !== "denied";
}

/** @returns {boolean} */
export function wantsNotifications() {
  return canNotify() && Notification.permission === "granted" && readStored("notify", false);
}

/** @param {boolean} wanted */
export async function askForNotifications(wanted) {
  writeStored("notify", wanted && (await Notification.requestPermission()) === "granted");
}

/**
 * @param {string} prompt
 * @param {string} place
 */
export function showNotification(prompt, place) {
  if (document.hasFocus() || !wantsNotifications()) return;
  const body = t("alert.body", { game: place });
  try {
    shown = new Notification(prompt, {
      body,
      tag: location.pathname,
      icon: "/static/art/logo.svg",
    });
    shown.addEventListener("click", () => window.focus());
  } catch {
    // Android's browsers allow them only from a service worker. The title and sound remain.
  }
}
