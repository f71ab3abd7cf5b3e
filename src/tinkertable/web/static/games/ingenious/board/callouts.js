// Callouts of what the board itself cannot show: swaps, passes, bonuses and lapses.

import { h } from "../../../vendor/preact.js";
import { tileIcon } from "../pieces/tile.js";

/** @import { Scene } from "./scene.js" */

/** @param {{callouts: Scene["callouts"]}} props */
export function Callouts({ callouts }) {
  const panels = callouts.map((callout) =>
    h(
      "div",
      { key: callout, class: "ing-callout panel" },
      h("p", null, callout.text),
      callout.tiles.length > 0 && h("div", { dir: "ltr" }, callout.tiles.map(tileIcon)),
    ),
  );
  // The log says the same to screen readers.
  return h("div", { class: "ing-callouts", "aria-hidden": true }, panels);
}
