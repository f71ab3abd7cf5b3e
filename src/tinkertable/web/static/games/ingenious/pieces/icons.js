// Buttons that show a line drawing in place of words.

import { el, svg } from "../../../dom.js";

const CIRCLING = "M19.5 12a7.5 7.5 0 1 1-2.6-5.7L19.5 8.7M19.5 4v4.7h-4.7";
const ICONS = {
  back: CIRCLING,
  rotate: CIRCLING,
  flip: "M4.5 8h15m-4-4 4 4-4 4M19.5 16h-15m4-4-4 4 4 4",
  zoom: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.3 15.3 20 20M8 10.5h5",
};
const UPRIGHT_OF_PLUS = "M10.5 8v5";

/**
 * @param {keyof ICONS} name
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(name, label, onclick) {
  const icon = svg(
    "svg",
    { viewBox: "0 0 24 24", class: "ing-icon", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
    name === "zoom" && svg("path", { d: UPRIGHT_OF_PLUS, class: "ing-plus" }),
  );
  const named = { "aria-label": label, title: label };
  return el(
    "button",
    { type: "button", class: `button square ing-${name}`, ...named, onclick },
    icon,
  );
}
