// A small field for a count, under the icon of what it counts.

import { h } from "../vendor/preact.js";

/**
 * @param {{label: string, icon: import("../vendor/preact.js").ComponentChildren, value?: string,
 *   onChange: (value: string) => void}} props
 */
export function CountField({ label, icon, value = "0", onChange }) {
  const field = h("input", {
    class: "field",
    inputmode: "numeric",
    maxlength: 4,
    "aria-label": label,
    value,
    onFocus: (event) => event.currentTarget.select(),
    // The server reads the digits of any script.
    onInput: (event) =>
      onChange(event.currentTarget.value.replace(/\P{Nd}|^0+(?=\p{Nd})/gu, "") || "0"),
  });
  return h("label", null, icon, field);
}
