// A player's parts, against the store's limit.

import { number } from "../../../i18n.js";
import { classes } from "../../../ui/classes.js";
import { h } from "../../../vendor/preact.js";
import { COLOURS, storedParts } from "../model/parts.js";
import { mayDiscard, storeChange } from "../model/selection.js";
import { hiddenText, partIcon, signed } from "../pieces/icons.js";
import { partsText } from "../text/parts.js";
import { highlight } from "./item-button.js";

/** @import { Scene, SeatProps } from "../types.js" */

const MAX_SHOWN_OVER = 8;

/**
 * The viewer's own store: a count for each colour, over a tray with a slot for each part.
 * @param {SeatProps} props
 */
export function Store({ scene, seat }) {
  const discarding = scene.frame.choices !== null && scene.frame.position.phase === "discard";
  const piles = COLOURS.map((colour) => h(Pile, { scene, seat, colour, discarding }));
  const tray = h(Tray, { scene, seat, discarding });
  return h(
    "div",
    {
      class: classes("gz-store", highlight(scene, "store")),
      role: discarding ? "group" : "img",
      "aria-label": storeText(scene, seat),
      "data-group": "store",
      dir: "ltr",
    },
    h("div", { class: "gz-piles" }, piles),
    h("div", { class: "gz-tray-row" }, tray, h(StoreCount, { scene, seat })),
  );
}

/**
 * A rival's store, on one line.
 * @param {SeatProps} props
 */
export function StoreSummary({ scene, seat }) {
  const player = scene.frame.position.players[seat];
  const piles = COLOURS.map((colour) => {
    const count = player.parts[colour];
    const props = { class: classes("gz-count", !count && "gz-none"), "data-pile": colour };
    return h("span", props, number(count), partIcon(colour));
  });
  const share = Math.min(storedParts(player).length / player.store_limit, 1);
  return h(
    "div",
    { class: "gz-store-summary", role: "img", "aria-label": storeText(scene, seat), dir: "ltr" },
    piles,
    h("span", { class: "gz-gauge", style: { "--share": share } }),
    h(StoreCount, { scene, seat }),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function storeText({ frame, t }, seat) {
  const player = frame.position.players[seat];
  const [parts, limit] = [storedParts(player), player.store_limit];
  return t("store.holds", { parts: partsText(parts, t), count: parts.length, limit });
}

/** @param {SeatProps & {colour: string, discarding: boolean}} props */
function Pile({ scene, seat, colour, discarding }) {
  const { frame, t } = scene;
  const count = frame.position.players[seat].parts[colour];
  const change = storeChange(scene, colour);
  const badge = { class: classes("gz-change", change < 0 && "gz-less"), "aria-hidden": true };
  const content = [
    partIcon(colour),
    h("b", { "aria-hidden": true }, number(count)),
    change !== 0 && h("span", badge, signed(change)),
  ];
  if (!discarding) {
    const props = { class: classes("gz-pile", !count && "gz-none"), "data-pile": colour };
    return h("span", props, content);
  }
  const allowed = mayDiscard(colour, scene);
  return h(
    "button",
    {
      type: "button",
      class: classes("gz-pile gz-item", allowed && "gz-playable"),
      "data-pile": colour,
      "data-discard": colour,
      "aria-disabled": !allowed,
    },
    content,
    hiddenText(t("store.return", { colour: t(`colour.${colour}`), count: count + change })),
  );
}

/** @param {SeatProps & {discarding: boolean}} props */
function Tray({ scene, seat, discarding }) {
  const player = scene.frame.position.players[seat];
  const limit = player.store_limit;
  const contents = COLOURS.flatMap((colour) => {
    const [count, change] = [player.parts[colour], storeChange(scene, colour)];
    return Array.from({ length: count + Math.max(change, 0) }, (_, at) => ({
      colour,
      changeClass: at >= count ? "gz-gained" : at >= count + change && "gz-removed",
    }));
  });
  const length = Math.min(Math.max(contents.length, limit), limit + MAX_SHOWN_OVER);
  const slots = Array.from({ length }, (_, at) => {
    const { colour, changeClass } = contents[at] ?? {};
    const props = {
      class: classes("gz-store-slot", at >= limit && "gz-over", changeClass),
      [changeClass ? "data-keep" : "data-discard"]: discarding ? colour : null,
    };
    return h("span", props, colour && partIcon(colour));
  });
  const style = { "--rows": Math.max(Math.ceil(Math.sqrt(limit / 8)), 2) };
  return h("div", { class: "gz-tray", style, "aria-hidden": true }, slots);
}

/** @param {SeatProps} props */
function StoreCount({ scene: { frame }, seat }) {
  const player = frame.position.players[seat];
  const [count, limit] = [storedParts(player).length, player.store_limit];
  return h(
    "span",
    { class: classes("gz-store-count", count > limit && "gz-over"), "aria-hidden": true },
    h("b", null, number(count)),
    h("span", null, `/${number(limit)}`),
  );
}
