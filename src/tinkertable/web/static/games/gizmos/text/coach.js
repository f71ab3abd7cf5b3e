// The coach's moves and reasons in words.

import { list } from "../../../i18n.js";
import { namedParts } from "../model/parts.js";
import { cardName } from "./describe.js";
import { handfulText, partsText } from "./parts.js";

/** @import { GameModule } from "../../../types.js" */

/** @type {GameModule["nameMove"]} */
export function nameMove(move, { components, position, to_move }, t) {
  const [verb, object] = move.split(" ");
  if (verb === "skip") return t("button.skip");
  if (verb === "take") return t("move.take", { parts: handfulText(object, t) });
  if (verb === "pick" || verb === "discard") {
    return t(`move.${verb}`, { parts: partsText(namedParts(move), t) });
  }
  const card = object ?? position.players[to_move ?? 0].inventor;
  return t(`move.${verb}`, { card: cardName(components.cards[card]) });
}

/** @type {GameModule["explain"]} */
export function explain({ code, params }, { components }, t) {
  const { card, parts, colour, yields } = params;
  return t(`reason.${code}`, {
    ...params,
    card: card && cardName(components.cards[card]),
    parts: parts && partsText(`${parts}`, t),
    colour: colour && t(`colour.${colour}`),
    yields: yields && list([...new Set(`${yields}`)].map((each) => t(`colour.${each}`))),
  });
}
