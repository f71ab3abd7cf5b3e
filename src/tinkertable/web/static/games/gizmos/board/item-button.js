// The button round each item that can be selected, and its badges.

import { classes } from "../../../ui/classes.js";
import { h } from "../../../vendor/preact.js";
import { isSelectable, lackingFor, movesFor } from "../model/selection.js";
import { CardFace } from "../pieces/card.js";
import { hiddenText, icon, signed } from "../pieces/icons.js";
import { cardText } from "../text/describe.js";
import { partsText } from "../text/parts.js";

/** @import { Outcome } from "#server/gizmos" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */
/** @import { Scene } from "../types.js" */

/**
 * `playable` makes it stand out, as by default it does when it has a move.
 * @param {{scene: Scene, item: string, label: string, class: string, playable?: boolean,
 *   children?: ComponentChildren, [attribute: string]: unknown}} props
 */
export function ItemButton({ scene, item, label, playable, children, ...attributes }) {
  const { frame, selection } = scene;
  const selected = selection.item === item;
  playable ??= movesFor(item, frame).length > 0;
  return h(
    "button",
    {
      ...attributes,
      type: "button",
      class: classes(
        "gz-item",
        attributes.class,
        playable && "gz-playable",
        highlight(scene, item),
      ),
      "data-item": item,
      "aria-pressed": isSelectable(item, frame) ? selected : null,
    },
    children,
    hiddenText(label),
    selected && h("span", { class: "gz-pawn" }, icon("pawn")),
  );
}

/**
 * A card in a row, or in the viewer's own hand.
 * @param {{scene: Scene, id: string}} props
 */
export function CardButton({ scene, id }) {
  const { frame, t } = scene;
  const card = frame.components.cards[id];
  const item = `card:${id}`;
  const moves = movesFor(item, frame);
  const lacking = lackingFor(item, frame);
  const buildable = moves.includes(`build ${id}`);
  const prices = frame.choices?.prices ?? {};
  const price = Object.hasOwn(prices, id) ? prices[id] : undefined;
  const remark = [
    buildable
      ? t("card.affordable")
      : lacking && t("card.lacking", { parts: partsText(lacking, t) }),
    price !== undefined && t("card.price", { parts: partsText(price, t) }),
  ]
    .filter(Boolean)
    .join(" ");
  return h(
    ItemButton,
    {
      scene,
      item,
      label: cardText(card, t, remark),
      class: classes("gz-card", lacking && "gz-unaffordable"),
      playable: buildable || (frame.position.phase === "reserve" && moves.length > 0),
      "data-card": id,
    },
    h(CardFace, { card, lacking, price }),
    buildable && h("span", { class: "gz-tick" }, icon("tick")),
  );
}

/**
 * How many parts a move would bring in all, with a cog if gizmos add some.
 * @param {{outcome?: Outcome | null}} props
 */
export function YieldBadge({ outcome }) {
  if (!outcome?.direct) return null;
  const boosted = outcome.made !== "";
  return h(
    "span",
    { class: classes("gz-yield", boosted && "gz-boosted"), dir: "ltr", "aria-hidden": true },
    boosted && icon("cog"),
    signed(outcome.direct.length + outcome.made.length - outcome.given_up.length),
  );
}

/**
 * The class for something that a tutorial's step points at.
 * @param {Scene} scene
 * @param {string} name an item, or an area such as "store"
 */
export function highlight({ frame }, name) {
  return frame.highlight?.includes(name) && "gz-highlighted";
}

/**
 * The attributes of an area whose items share one tab stop.
 * @param {Scene} scene
 * @param {string} name
 * @param {string} [extraClass]
 */
export function groupProps(scene, name, extraClass) {
  return {
    class: classes(`gz-${name}`, extraClass, highlight(scene, name)),
    role: "group",
    "aria-label": scene.t(`area.${name}`),
    "data-group": name,
  };
}
