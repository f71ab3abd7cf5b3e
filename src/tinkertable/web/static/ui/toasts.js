// Tells people things in passing: on the screen, and to screen readers.

import { t } from "../i18n.js";
import { AppError, errorMessage } from "../net/errors.js";
import { createPortal, Fragment, h } from "../vendor/preact.js";
import { Store, useStore } from "./store.js";

const SHOWN_MS = { info: 4000, error: 8000, wait: 300000 };
const MAX_TOASTS = 3;
const MAX_ANNOUNCEMENTS = 12;

export const messages = new Store({
  toasts: /** @type {{text: string, kind: string, place: Element}[]} */ ([]),
  announcements: /** @type {{text: string}[]} */ ([]),
  offline: false,
});

/** @param {string} text */
export function announce(text) {
  const announcements = [...messages.state.announcements, { text }];
  messages.update({ announcements: announcements.slice(-MAX_ANNOUNCEMENTS) });
}

/**
 * @param {string} text
 * @param {keyof typeof SHOWN_MS} [kind]
 * @returns {() => void} takes it away early
 */
export function toast(text, kind = "info") {
  // A modal dialog covers everything else, and hides it from screen readers.
  const place = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const added = { text, kind, place };
  const { toasts } = messages.state;
  const here = toasts.filter((old) => old.place === place && old.text !== text);
  const elsewhere = toasts.filter((old) => old.place !== place);
  messages.update({ toasts: [...elsewhere, ...[...here, added].slice(-MAX_TOASTS)] });
  const remove = () =>
    messages.update({ toasts: messages.state.toasts.filter((other) => other !== added) });
  setTimeout(remove, SHOWN_MS[kind]);
  return remove;
}

/**
 * Does something that may fail, and then says why.
 * @param {() => unknown} action
 * @param {typeof t} [translate] one that also knows a game's errors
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

export function Messages() {
  const { toasts, announcements, offline } = useStore(messages);
  const spoken = announcements.map((each) => h("p", { key: each }, each.text));
  const trays = [...new Set(toasts.map(({ place }) => place))].map((place) => {
    const items = toasts
      .filter((each) => each.place === place)
      .map((each) => h("p", { key: each, class: `toast ${each.kind}`, role: "alert" }, each.text));
    return h(Fragment, { key: place }, createPortal(h("div", { class: "toasts" }, items), place));
  });
  return [
    h("div", { class: "visually-hidden", id: "announcements", "aria-live": "polite" }, spoken),
    h("p", { class: "offline", role: "status", hidden: !offline }, t("table.offline")),
    trays,
  ];
}
