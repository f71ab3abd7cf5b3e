// Buttons and fields that many pages use.

import { h } from "../vendor/preact.js";
import { useId, useState } from "../vendor/preact-hooks.js";
import { classes } from "./classes.js";
import { Icon } from "./icons.js";
import { attempt } from "./toasts.js";

/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @import { IconName } from "./icons.js" */

/**
 * Wraps an action for an event. While it runs, more events are ignored, and an error is shown.
 * @param {(() => unknown) | undefined} action
 * @returns {[(event: Event) => Promise<void>, boolean]} the handler, and whether it is running
 */
export function useAction(action) {
  const [busy, setBusy] = useState(false);
  /** @param {Event} event */
  const handle = async (event) => {
    event.preventDefault();
    if (busy || !action) return;
    setBusy(true);
    await attempt(action);
    setBusy(false);
  };
  return [handle, busy];
}

/**
 * A button, or with `href` a link that looks like one. A `square` one shows only its icon.
 * @param {{icon?: IconName, onClick?: () => unknown, [attribute: string]: any}} props
 */
export function Button({ icon, onClick, class: style, children, ...attributes }) {
  const [handle, busy] = useAction(attributes["aria-disabled"] ? undefined : onClick);
  const square = style?.includes("square");
  const common = { class: classes("button", style, busy && "busy"), ...attributes };
  return h(
    attributes.href ? "a" : "button",
    {
      title: square ? children : undefined,
      ...(attributes.href ? common : { type: "button", onClick: handle, ...common }),
    },
    icon && h(Icon, { name: icon }),
    h("span", { class: square ? "visually-hidden" : "label" }, children),
  );
}

/**
 * @typedef {object} ChoiceProps
 * @property {string} label
 * @property {{value: unknown, label: string, help?: string, lang?: string}[]} choices
 * @property {unknown} value
 * @property {(value: any) => void} onChange
 */

/**
 * One choice among a few, side by side.
 * @param {ChoiceProps} props
 */
export function Segments({ label, choices, value: chosen, onChange }) {
  const name = useId();
  const items = choices.map(({ value, label, help, lang }) =>
    h(
      "label",
      { lang },
      h("input", {
        type: "radio",
        name,
        checked: value === chosen,
        onChange: () => onChange(value),
      }),
      h("span", null, h("b", null, label), help && h("small", null, help)),
    ),
  );
  return h("div", { class: "segments", role: "radiogroup", "aria-label": label }, items);
}

/**
 * A browser's list cuts a long choice short, so it lies unseen over words that can wrap. With an
 * icon, a narrow screen shows that alone.
 * @param {ChoiceProps & {icon?: IconName}} props
 */
export function Select({ label, choices, value, icon, onChange }) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const choose = (event) => onChange(choices[event.currentTarget.selectedIndex].value);
  const chosen = choices.find((choice) => choice.value === value) ?? choices[0];
  return h(
    "span",
    { class: classes("field select", icon && "tool") },
    icon && h(Icon, { name: icon }),
    h("span", { class: "label", "aria-hidden": true }, chosen?.label),
    h(
      "select",
      { "aria-label": label, onChange: choose },
      choices.map((choice) => h("option", { selected: choice === chosen }, choice.label)),
    ),
  );
}

/** @param {{label: string, checked: boolean, disabled?: boolean, onChange: (on: boolean) => void}} props */
export function Toggle({ label, checked, disabled, onChange }) {
  const toggle = { type: "checkbox", role: "switch", class: "toggle", "aria-label": label };
  return h("input", { ...toggle, checked, disabled, onChange: () => onChange(!checked) });
}

/**
 * A control beside its name and a line that explains it.
 * @param {{name: string, help?: string, note?: string | null, children?: ComponentChildren}} props
 */
export function Setting({ name, help, note, children }) {
  const words = [
    h("b", null, name),
    help && h("small", null, help),
    note && h("small", { class: "note" }, note),
  ];
  return h("div", { class: "setting" }, h("div", null, words), children);
}
