// Buttons and fields that many screens use.

import { el } from "../dom.js";
import { icon } from "./icons.js";
import { attempt } from "./toasts.js";

/** @import { Icon } from "./icons.js" */

let lastId = 0;

export function newId() {
  lastId += 1;
  return `part-${lastId}`;
}

/**
 * A button, or a link that looks like one. While its action runs, more clicks are ignored, and a
 * refusal is shown. A `square` one shows only its icon.
 * @param {string} label
 * @param {string | (() => unknown)} action an address, or what to do
 * @param {{icon?: Icon, look?: string, [attribute: string]: unknown}} [extras]
 */
export function button(label, action, { icon: name, look = "", ...attributes } = {}) {
  const square = look.includes("square");
  const content = [
    name && icon(name),
    el("span", { class: square ? "visually-hidden" : "label" }, label),
  ];
  const common = { class: ["button", look], title: square && label, ...attributes };
  if (typeof action === "string") return el("a", { href: action, ...common }, content);
  return el("button", { type: "button", onclick: oneAtATime(action), ...common }, content);
}

/**
 * @param {() => unknown} action
 * @returns {(event: Event) => Promise<void>}
 */
export function oneAtATime(action) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    const control = /** @type {Element} */ (event.currentTarget);
    if (busy || control.getAttribute("aria-disabled") === "true") return;
    busy = true;
    control.classList.add("busy");
    await attempt(action);
    control.classList.remove("busy");
    busy = false;
  };
}

/**
 * One choice among a few, side by side.
 * @template T
 * @param {string} legend
 * @param {{value: T, label: string, help?: string, lang?: string}[]} choices
 * @param {T} chosen
 * @param {(value: T) => void} onChange
 */
export function segments(legend, choices, chosen, onChange) {
  const name = newId();
  const items = choices.map(({ value, label, help, lang }) =>
    el(
      "label",
      { lang },
      el("input", {
        type: "radio",
        name,
        checked: value === chosen,
        "data-focus": `${legend}:${label}`,
        onchange: () => onChange(value),
      }),
      el("span", null, el("b", null, label), help && el("small", null, help)),
    ),
  );
  return el("div", { class: "segments", role: "radiogroup", "aria-label": legend }, items);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean, input: HTMLInputElement) => void} onChange
 */
export function toggle(label, checked, onChange) {
  const input = el("input", {
    type: "checkbox",
    role: "switch",
    class: "toggle",
    checked,
    "aria-label": label,
    "data-focus": label,
    onchange: () => onChange(input.checked, input),
  });
  return input;
}

/**
 * @template T
 * @param {string} label
 * @param {{value: T, label: string}[]} choices
 * @param {T} chosen
 * @param {(value: T) => void} onChange
 */
export function select(label, choices, chosen, onChange) {
  const element = el(
    "select",
    { class: "field", "aria-label": label, "data-focus": label },
    choices.map((choice) => el("option", { selected: choice.value === chosen }, choice.label)),
  );
  element.addEventListener("change", () => onChange(choices[element.selectedIndex].value));
  return element;
}

/**
 * A control beside its name and a line that explains it.
 * @param {string} name
 * @param {string | null} help
 * @param {Node} control
 * @param {string | null} [note]
 */
export function setting(name, help, control, note) {
  const words = [
    el("b", null, name),
    help && el("small", null, help),
    note && el("small", { class: "note" }, note),
  ];
  return el("div", { class: "setting" }, el("div", null, words), control);
}

/**
 * Redraws part of a page, and gives the focus back to the control with the same `data-focus`, or
 * else the same text.
 * @param {Element} root
 * @param {() => void} redraw
 */
export function keepingFocus(root, redraw) {
  /** @param {Element} control */
  const keyOf = (control) => control.getAttribute("data-focus") ?? control.textContent;
  const active = document.activeElement;
  const key = active && active !== root && root.contains(active) ? keyOf(active) : null;
  redraw();
  if (key === null) return;
  const controls = [...root.querySelectorAll("a, button, input, select, summary")];
  const heir = controls.find((control) => keyOf(control) === key) ?? controls[0];
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
