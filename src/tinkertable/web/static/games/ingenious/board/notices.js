// Notices of what the board itself cannot show: swaps, passes, bonuses and lapses.

import { h } from "../../../vendor/preact.js";
import { tileIcon } from "../pieces/tile.js";

/** @import { Scene } from "./scene.js" */

/** @param {{notices: Scene["notices"]}} props */
export function Notices({ notices }) {
  const panels = notices.map((notice) =>
    h(
      "div",
      { key: notice, class: "ing-notice panel" },
      h("p", null, notice.text),
      notice.tiles.length > 0 && h("div", { dir: "ltr" }, notice.tiles.map(tileIcon)),
    ),
  );
  // The log says the same to screen readers.
  return h("div", { class: "ing-notices", "aria-hidden": true }, panels);
}
