// The user's own name, which is remembered from game to game.

import { el } from "../dom.js";
import { recall, remember } from "../storage.js";

const LONGEST_NAME = 40;

export function myName() {
  return recall("name", "");
}

/** @param {string} name */
export function rememberName(name) {
  remember("name", name);
}

/**
 * @param {string} label
 * @param {string} value
 */
export function nameField(label, value) {
  return el("input", {
    class: "field",
    value,
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    autocapitalize: "words",
    spellcheck: "false",
    "aria-label": label,
  });
}
