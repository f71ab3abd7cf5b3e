// The user's own name, which is remembered from game to game.

import { readStored, writeStored } from "../storage.js";
import { h } from "../vendor/preact.js";

const MAX_NAME_LENGTH = 40;

export function myName() {
  return readStored("name", "");
}

/** @param {string} name */
export function saveMyName(name) {
  writeStored("name", name);
}

/** @param {{label: string, value: string, placeholder?: string, autofocus?: boolean, onInput: (name: string) => void}} props */
export function NameField({ label, onInput, ...attributes }) {
  return h("input", {
    class: "field",
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "off",
    autocapitalize: "words",
    spellcheck: false,
    "aria-label": label,
    onInput: (event) => onInput(event.currentTarget.value),
    ...attributes,
  });
}
