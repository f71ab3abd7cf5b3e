// Buttons that show an icon in place of words.

import { h } from "../../../vendor/preact.js";

const CIRCLING = "M19.5 12a7.5 7.5 0 1 1-2.6-5.7L19.5 8.7M19.5 4v4.7h-4.7";
const ICONS = {
  back: CIRCLING,
  rotate: CIRCLING,
  flip: "M4.5 8h15m-4-4 4 4-4 4M19.5 16h-15m4-4-4 4 4 4",
  zoom: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.3 15.3 20 20M8 10.5h5",
};
const UPRIGHT_OF_PLUS = "M10.5 8v5";

/**
 * @param {{name: keyof ICONS, label: string, onClick: () => void,
 *   [aria: `aria-${string}`]: boolean}} props
 */
export function IconButton({ name, label, ...props }) {
  const icon = h(
    "svg",
    { viewBox: "0 0 24 24", class: "ing-icon", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
    name === "zoom" && h("path", { d: UPRIGHT_OF_PLUS, class: "ing-plus" }),
  );
  const named = { "aria-label": label, title: label };
  return h(
    "button",
    { type: "button", class: `button square ing-${name}`, ...named, ...props },
    icon,
  );
}
