// The button that every piece on the table is wrapped in, and the marks that it can wear.

import { el } from "../../../dom.js";
import { isOpen, lackingAt, movesAt } from "../model/selection.js";
import { face } from "../pieces/card.js";
import { sign, signed, spoken } from "../pieces/icons.js";
import { cardInWords, partsInWords } from "../text/describe.js";

/** @import { Attributes, Child } from "../../../dom.js" */
/** @import { Outcome, Scene } from "../types.js" */

/**
 * @param {Scene} scene
 * @param {string} spot
 * @param {Attributes & {class: (string | false)[], label: string, invites?: boolean}} attributes `invites` says
 *   whether it stands out, which by default it does when it has a move
 * @param {...Child} children
 */
export function spotButton(scene, spot, { invites, label, ...attributes }, ...children) {
  const { frame, selection } = scene;
  const chosen = selection.spot === spot;
  const inviting = invites ?? movesAt(spot, frame).length > 0;
  return el(
    "button",
    {
      ...attributes,
      type: "button",
      class: ["gz-spot", ...attributes.class, inviting && "gz-can", pointedAt(scene, spot)],
      "data-key": spot,
      "data-spot": spot,
      "aria-pressed": isOpen(spot, frame) ? chosen : null,
    },
    ...children,
    spoken(label),
    chosen && el("span", { class: "gz-token", "data-key": "token" }, sign("token")),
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
  const spot = `card:${id}`;
  const moves = movesAt(spot, frame);
  const lacking = lackingAt(spot, frame);
  const buildable = moves.includes(`build ${id}`);
  const remark = buildable
    ? t("card.affordable")
    : lacking && t("card.lacking", { parts: partsInWords(lacking, t) });
  return spotButton(
    scene,
    spot,
    {
      class: ["gz-card", lacking !== "" && "gz-dear"],
      invites: buildable || (frame.position.phase === "reserve" && moves.length > 0),
      "data-card": id,
      label: cardInWords(card, t, remark),
    },
    face(card, lacking),
    buildable && el("span", { class: "gz-tick" }, sign("tick")),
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
    chain.length > 0 && sign("cog"),
    signed(direct.length + chain.length),
  );
}

/**
 * The class for something that a tutorial's step points at.
 * @param {Scene} scene
 * @param {string} name a spot, or an area such as "store"
 */
export function pointedAt({ frame }, name) {
  return frame.highlight?.includes(name) === true && "gz-pointed";
}
