// The user's own name, which is remembered from game to game.

import { el } from "../dom.js";
import { readStored, writeStored } from "../storage.js";

const MAX_NAME_LENGTH = 40;

export function myName() {
  return readStored("name", "");
}

/** @param {string} name */
export function rememberName(name) {
  writeStored("name", name);
}

/**
 * @param {string} label
 * @param {string} value
 */
export function nameField(label, value) {
  return el("input", {
    class: "field",
    value,
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "off",
    autocapitalize: "words",
    spellcheck: "false",
    "aria-label": label,
  });
}
