// A player's parts, against the store's limit.

import { el } from "../../../dom.js";
import { number } from "../../../i18n.js";
import { COLOURS, countOf, producedParts, storedParts } from "../model/parts.js";
import { mayDiscard, selectedOutcome } from "../model/selection.js";
import { hiddenText, part, signed } from "../pieces/icons.js";
import { partsText } from "../text/describe.js";
import { highlightClass } from "./item-button.js";

/** @import { Scene } from "../types.js" */

const MAX_SHOWN_OVER = 8;

/**
 * The near player's store: a count for each colour, over a tray with a hollow for each part.
 * @param {Scene} scene
 * @param {number} seat
 */
export function ownStore(scene, seat) {
  const { frame } = scene;
  const returning = frame.choices !== null && frame.position.phase === "discard";
  return el(
    "div",
    {
      class: ["gz-store", highlightClass(scene, "store")],
      role: returning ? "group" : "img",
      "aria-label": storeText(scene, seat),
      "data-group": "store",
      dir: "ltr",
    },
    el(
      "div",
      { class: "gz-piles" },
      COLOURS.map((colour) => pile(scene, seat, colour, returning)),
    ),
    el("div", { class: "gz-tray-row" }, tray(scene, seat, returning), fullness(scene, seat)),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
export function opponentStore(scene, seat) {
  const player = scene.frame.position.players[seat];
  const piles = COLOURS.map((colour) =>
    el(
      "span",
      { class: ["gz-count", !player.parts[colour] && "gz-none"], "data-pile": colour },
      number(player.parts[colour]),
      part(colour),
    ),
  );
  const share = Math.min(storedParts(player).length / scene.frame.components.store_limit, 1);
  return el(
    "div",
    { class: "gz-store-summary", role: "img", "aria-label": storeText(scene, seat), dir: "ltr" },
    piles,
    el("span", { class: "gz-gauge", style: { "--share": share } }),
    fullness(scene, seat),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function storeText({ frame, t }, seat) {
  const parts = storedParts(frame.position.players[seat]);
  const limit = frame.components.store_limit;
  return t("store.holds", { parts: partsText(parts, t), count: parts.length, limit });
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} colour
 * @param {boolean} returning
 */
function pile(scene, seat, colour, returning) {
  const count = scene.frame.position.players[seat].parts[colour];
  const change = previewedChange(scene, colour);
  const inside = [
    part(colour),
    el("b", { "aria-hidden": true }, number(count)),
    change !== 0 &&
      el(
        "span",
        { class: ["gz-change", change < 0 && "gz-less"], "aria-hidden": true },
        signed(change),
      ),
  ];
  const common = { "data-pile": colour, "data-key": `pile:${colour}` };
  if (!returning) return el("span", { ...common, class: ["gz-pile", !count && "gz-none"] }, inside);
  const may = mayDiscard(colour, scene);
  const label = scene.t("store.return", {
    colour: scene.t(`colour.${colour}`),
    count: count + change,
  });
  return el(
    "button",
    {
      ...common,
      type: "button",
      class: ["gz-pile gz-item", may && "gz-playable"],
      "data-return": colour,
      "aria-disabled": !may,
    },
    inside,
    hiddenText(label),
  );
}

/**
 * What the selection would do to one colour of the store.
 * @param {Scene} scene
 * @param {string} colour
 */
function previewedChange(scene, colour) {
  const outcome = selectedOutcome(scene);
  if (!outcome) return -countOf(scene.selection.returning, colour);
  const gained = outcome.direct + producedParts(outcome, scene.frame.components.cards);
  return countOf(gained, colour) - countOf(outcome.paid, colour);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {boolean} returning
 */
function tray(scene, seat, returning) {
  const player = scene.frame.position.players[seat];
  const limit = scene.frame.components.store_limit;
  const contents = COLOURS.flatMap((colour) => {
    const [count, change] = [player.parts[colour], previewedChange(scene, colour)];
    return Array.from({ length: count + Math.max(change, 0) }, (_, at) => ({
      colour,
      state: at >= count ? "gz-gained" : at >= count + change && "gz-removed",
    }));
  });
  const length = Math.min(Math.max(contents.length, limit), limit + MAX_SHOWN_OVER);
  const hollows = Array.from({ length }, (_, at) => {
    const { colour, state } = contents[at] ?? {};
    const attributes = {
      class: ["gz-store-slot", at >= limit && "gz-over", state],
      [state ? "data-keep" : "data-return"]: returning && colour,
    };
    return el("span", attributes, colour && part(colour));
  });
  return el("div", { class: "gz-tray", "aria-hidden": true }, hollows);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function fullness({ frame }, seat) {
  const count = storedParts(frame.position.players[seat]).length;
  const limit = frame.components.store_limit;
  return el(
    "span",
    { class: ["gz-store-count", count > limit && "gz-over"], "aria-hidden": true },
    el("b", null, number(count)),
    el("span", null, `/${number(limit)}`),
  );
}
