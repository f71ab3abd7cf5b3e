// Modal dialogs: a card in the middle of a wide screen, and a sheet at the foot of a phone's.

import { t } from "../i18n.js";
import { createPortal, h } from "../vendor/preact.js";
import { useId, useLayoutEffect, useRef } from "../vendor/preact-hooks.js";
import { classes } from "./classes.js";
import { Button } from "./controls.js";
import { Store, useStore } from "./store.js";

/** @import { ComponentChildren, FunctionComponent, VNode } from "../vendor/preact.js" */

/** @typedef {{close: () => void}} Closable */

const opened = new Store({ dialogs: /** @type {VNode<any>[]} */ ([]) });

/**
 * Shows a `Dialog`, or a component that draws one, until it calls the `close` that it is given.
 * @template Props
 * @param {FunctionComponent<Props & Closable>} component
 * @param {Props} props
 */
export function openDialog(component, props) {
  const close = () =>
    opened.update({ dialogs: opened.state.dialogs.filter((other) => other !== dialog) });
  const dialog = h(component, { ...props, close, key: close });
  opened.update({ dialogs: [...opened.state.dialogs, dialog] });
}

export function closeDialogs() {
  opened.update({ dialogs: [] });
}

export function OpenDialogs() {
  return useStore(opened).dialogs;
}

/** @param {Closable & {title: string, class?: string, footer?: ComponentChildren, children?: ComponentChildren}} props */
export function Dialog({ title, class: style, footer, close, children }) {
  const id = useId();
  // A drag that merely ends outside, as when selecting text, must not close it.
  const pressedOutside = useRef(false);
  /** @param {Event} event */
  const isOutside = (event) => event.target === event.currentTarget;
  const dialog = h(
    "dialog",
    {
      ref: showModal,
      class: classes("dialog", style),
      "aria-labelledby": id,
      tabindex: -1,
      onPointerDown: (event) => {
        pressedOutside.current = isOutside(event);
      },
      onClick: (event) => pressedOutside.current && isOutside(event) && close(),
      // The boards listen for keys on the whole document.
      onKeyDown: (event) => event.stopPropagation(),
      onClose: close,
    },
    h(
      "div",
      { class: "dialog-head" },
      h("h2", { id }, title),
      h(Button, { icon: "close", class: "quiet square", onClick: close }, t("close")),
    ),
    h(
      "div",
      { class: "dialog-body", tabindex: style?.includes("reading") ? 0 : undefined },
      children,
    ),
    footer && h("div", { class: "dialog-foot" }, footer),
  );
  return createPortal(dialog, document.body);
}

/** @param {HTMLDialogElement | null} dialog */
function showModal(dialog) {
  dialog?.showModal();
  if (!dialog?.querySelector("[autofocus]")) dialog?.focus();
  // Closing gives the focus back to where it came from, which removal alone would not.
  return () => dialog?.close();
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} title
 * @param {string} text
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function askToConfirm(title, text, yes) {
  return new Promise((answer) => openDialog(Confirmation, { title, text, yes, answer }));
}

/** @param {Closable & {title: string, text: string, yes: string, answer: (agreed: boolean) => void}} props */
function Confirmation({ title, text, yes, answer, close }) {
  useLayoutEffect(() => () => answer(false), []);
  const agree = () => {
    answer(true);
    close();
  };
  const footer = [
    h(Button, { autofocus: true, onClick: close }, t("cancel")),
    h(Button, { class: "primary", onClick: agree }, yes),
  ];
  return h(Dialog, { title, class: "narrow", footer, close }, h("p", null, text));
}
