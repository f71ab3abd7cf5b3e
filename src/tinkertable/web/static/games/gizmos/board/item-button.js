// The button that every piece on the table is wrapped in, and the marks that it can wear.

import { el } from "../../../dom.js";
import { isSelectable, lackingFor, movesFor } from "../model/selection.js";
import { face } from "../pieces/card.js";
import { hiddenText, icon, signed } from "../pieces/icons.js";
import { cardText, partsText } from "../text/describe.js";

/** @import { Attributes, Child } from "../../../dom.js" */
/** @import { Outcome, Scene } from "../types.js" */

/**
 * @param {Scene} scene
 * @param {string} item
 * @param {Attributes & {class: (string | false)[], label: string, invites?: boolean}} attributes `invites` says
 *   whether it stands out, which by default it does when it has a move
 * @param {...Child} children
 */
export function itemButton(scene, item, { invites, label, ...attributes }, ...children) {
  const { frame, selection } = scene;
  const chosen = selection.item === item;
  const inviting = invites ?? movesFor(item, frame).length > 0;
  return el(
    "button",
    {
      ...attributes,
      type: "button",
      class: [
        "gz-item",
        ...attributes.class,
        inviting && "gz-playable",
        highlightClass(scene, item),
      ],
      "data-key": item,
      "data-item": item,
      "aria-pressed": isSelectable(item, frame) ? chosen : null,
    },
    ...children,
    hiddenText(label),
    chosen && el("span", { class: "gz-pawn", "data-key": "pawn" }, icon("pawn")),
  );
}

/**
 * A card in a row, or in the hand at the near side of the table.
 * @param {Scene} scene
 * @param {string} id
 */
export function cardButton(scene, id) {
  const { frame, t } = scene;
  const card = frame.components.cards[id];
  const item = `card:${id}`;
  const moves = movesFor(item, frame);
  const lacking = lackingFor(item, frame);
  const buildable = moves.includes(`build ${id}`);
  const remark = buildable
    ? t("card.affordable")
    : lacking && t("card.lacking", { parts: partsText(lacking, t) });
  return itemButton(
    scene,
    item,
    {
      class: ["gz-card", lacking !== "" && "gz-unaffordable"],
      invites: buildable || (frame.position.phase === "reserve" && moves.length > 0),
      "data-card": id,
      label: cardText(card, t, remark),
    },
    face(card, lacking),
    buildable && el("span", { class: "gz-tick" }, icon("tick")),
  );
}

/**
 * How many parts a move would bring in all, with a cog if gizmos add some.
 * @param {Outcome | null | undefined} outcome
 */
export function yieldBadge(outcome) {
  if (!outcome?.direct) return null;
  const { direct, chain } = outcome;
  return el(
    "span",
    { class: ["gz-yield", chain.length > 0 && "gz-boosted"], dir: "ltr", "aria-hidden": true },
    chain.length > 0 && icon("cog"),
    signed(direct.length + chain.length),
  );
}

/**
 * The class for something that a tutorial's step points at.
 * @param {Scene} scene
 * @param {string} name an item, or an area such as "store"
 */
export function highlightClass({ frame }, name) {
  return frame.highlight?.includes(name) === true && "gz-highlighted";
}
