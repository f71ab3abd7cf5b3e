// Modal dialogs: a card in the middle of a wide screen, and a sheet at the foot of a phone's.

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { button, newId } from "./controls.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {string} title
 * @param {Child} content
 * @param {{look?: string, footer?: Child, onClose?: () => void}} [extras]
 */
export function openDialog(title, content, { look, footer, onClose } = {}) {
  const id = newId();
  /** @type {() => void} */
  const close = () => dialog.close();
  const body = el(
    "div",
    { class: "dialog-body", tabindex: look?.includes("reading") && 0 },
    content,
  );
  const dialog = el(
    "dialog",
    { class: ["dialog", look], "aria-labelledby": id, tabindex: -1 },
    el(
      "div",
      { class: "dialog-head" },
      el("h2", { id }, title),
      button(t("close"), close, { icon: "close", look: "quiet square" }),
    ),
    body,
    footer && el("div", { class: "dialog-foot" }, footer),
  );
  // A drag that merely ends outside, as when selecting text, must not close it.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => pressedOutside && event.target === dialog && close());
  // The boards listen for keys on the whole document.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.addEventListener("close", () => {
    dialog.remove();
    onClose?.();
  });
  document.body.append(dialog);
  dialog.showModal();
  if (!dialog.querySelector("[autofocus]")) dialog.focus();
  return { body, close };
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} title
 * @param {string} text
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function askToConfirm(title, text, yes) {
  return new Promise((resolve) => {
    /** @param {boolean} agreed */
    const answer = (agreed) => () => {
      resolve(agreed);
      close();
    };
    const { close } = openDialog(title, el("p", null, text), {
      look: "narrow",
      footer: [
        button(t("cancel"), answer(false), { autofocus: true }),
        button(yes, answer(true), { look: "primary" }),
      ],
      onClose: () => resolve(false),
    });
  });
}
