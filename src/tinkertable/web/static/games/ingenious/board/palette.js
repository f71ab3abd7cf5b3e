// Stands in for a rack that is not known: every tile, of which those that can still exist are open.

import { h } from "../../../vendor/preact.js";
import { TILES } from "../model/notation.js";
import { IconButton } from "../pieces/icons.js";
import { wideTileIcon } from "../pieces/tile.js";
import { tileText } from "../text/describe.js";

/** @import { Scene } from "./scene.js" */

/** @param {{scene: Scene}} props */
export function Palette({ scene: { selection, actions, t } }) {
  const buttons = TILES.map((tile) => {
    const slot = selection.rack.indexOf(tile);
    const props = {
      type: "button",
      "data-tile": tile,
      "aria-label": tileText(tile, t),
      "aria-disabled": slot < 0,
      onClick: (/** @type {MouseEvent} */ event) =>
        slot >= 0 && actions.selectTile(slot, event.detail === 0),
    };
    return h("button", props, wideTileIcon(tile));
  });
  const group = { class: "ing-palette", role: "group", dir: "ltr", "aria-label": t("palette") };
  return h("div", group, buttons);
}

/** @param {{scene: Scene}} props */
export function ChosenTile({ scene: { selection, actions, t } }) {
  const tile = selection.rack[selection.slot ?? 0];
  const other = { type: "button", class: "button", onClick: () => selection.clear() };
  const name = h("span", { class: "visually-hidden" }, tileText(tile, t));
  const place = { type: "button", class: "button primary ing-place", onClick: actions.place };
  return h(
    "div",
    { class: "ing-buttons ing-chosen" },
    h("button", other, wideTileIcon(tile), name, t("palette.other")),
    h(IconButton, { name: "flip", label: t("button.flip"), onClick: () => selection.flip() }),
    h("button", { ...place, "aria-disabled": !selection.fitted }, t("button.place")),
  );
}
