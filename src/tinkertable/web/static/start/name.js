// The field for a person's name.

import { h } from "../vendor/preact.js";

const MAX_NAME_LENGTH = 40;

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
