// The faces of a card: as it lies in a row, as a tile in a machine, and in full with its text.

import { direction, number } from "../../../i18n.js";
import { classes } from "../../../ui/classes.js";
import { h } from "../../../vendor/preact.js";
import { colourCounts, countOf } from "../model/parts.js";
import { cardName, kindText } from "../text/describe.js";
import { partsText } from "../text/parts.js";
import { powerTexts } from "../text/powers.js";
import { cardArt } from "./card-art.js";
import { colourIcon, hiddenText, icon, levelIcon, partIcon, pointsBadge, signed } from "./icons.js";
import { countLines, powerIcons } from "./powers.js";

/** @import { Card } from "#server/gizmos" */
/** @import { Translate } from "../../../types.js" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */

const LONG_NAME = /.{18}|\S{12}/u;

/**
 * @param {{card: Card, lacking?: string, price?: string}} props `lacking`: parts of the cost to
 *   mark as missing; `price`: what it costs the viewer, if that is less
 */
export function CardFace({ card, lacking, price }) {
  const powers = Object.values(powerIcons(card)).filter((line) => line !== null);
  const lines = countLines(card);
  const crowding = classes(lines > 2 && "gz-crowded", lines > 3 && "gz-very-crowded");
  return h(
    "span",
    { class: `gz-face ${colourClass(card)}`, "data-lines": lines, dir: "ltr", "aria-hidden": true },
    h(Header, { card }),
    h("span", { class: "gz-art-frame" }, cardArt(card)),
    h("span", { class: classes("gz-powers", crowding) }, powers),
    card.level && h(Cost, { card, lacking, price }),
  );
}

/**
 * A built gizmo shows only what still matters: its colour and level, and what goes on working.
 * @param {{card: Card, bonus?: number}} props `bonus`: what its bonus is worth now
 */
export function CardTile({ card, bonus }) {
  const { produces, whenever, lasting, colour, level } = card;
  const working = [
    produces && (produces.trigger === produces.yields ? icon("cog") : partIcon(produces.trigger)),
    produces && [...produces.yields].map(partIcon),
    whenever && icon("trigger"),
    lasting.length > 0 && icon("lasting"),
  ]
    .flat()
    .filter(Boolean);
  const footer = working.length
    ? h("span", { class: "gz-production" }, working)
    : bonus !== undefined && pointsBadge(bonus, "+");
  return h(
    "span",
    { class: `gz-tile ${colourClass(card)}`, dir: "ltr", "aria-hidden": true },
    h("span", { class: "gz-header" }, colour && colourIcon(colour), level && levelIcon(level)),
    cardArt(card),
    h("span", { class: "gz-footer" }, footer),
  );
}

/**
 * A card as a line of a list, with all its words.
 * @param {{card: Card, remark: string, t: Translate}} props
 */
export function CardRow({ card, remark, t }) {
  return h(
    "li",
    { class: `gz-card-row ${colourClass(card)}` },
    h(Header, { card }),
    h("span", { class: "gz-art-frame" }, cardArt(card)),
    h("div", { class: "gz-row-text" }, powerLines(card, t), remark && h("b", null, remark)),
    card.level && h(Cost, { card }),
    hiddenText(`${kindText(card, t)} ${priceText(card, t)}`),
  );
}

/** @type {(card: Card, t: Translate) => ComponentChildren[]} */
function powerLines(card, t) {
  const [icons, texts] = [powerIcons(card), powerTexts(card, t)];
  return /** @type {const} */ (["ability", "production", "trigger", "lasting", "bonus"])
    .filter((power) => texts[power])
    .map((power) => h("p", null, explainedIcons(icons[power], texts[power])));
}

/** @type {(card: Card, t: Translate) => string} */
function priceText(card, t) {
  return card.level ? t("card.cost", { parts: partsText(card.cost, t) }) : "";
}

/** @param {{card: Card, t: Translate}} props */
export function FullCard({ card, t }) {
  const [lines, texts] = [powerLines(card, t), powerTexts(card, t)];
  const price = priceText(card, t);
  const isLong = Object.values(texts).join("").length + card.flavour.length > 200;
  const flavour = card.flavour && h("i", { class: "gz-flavour", dir: "auto" }, card.flavour);
  const kind = h("small", null, kindText(card, t), " ", price);
  return h(
    "div",
    { class: classes("gz-full", colourClass(card), isLong && "gz-long-text"), dir: direction },
    h(Header, { card }),
    h("span", { class: "gz-art-frame" }, cardArt(card)),
    h("div", { class: "gz-card-text" }, lines, flavour, kind),
    card.level && h(Cost, { card }),
  );
}

/** @type {(icons: ComponentChildren, text: ComponentChildren) => ComponentChildren} */
export function explainedIcons(icons, text) {
  return [h("span", { dir: "ltr", "aria-hidden": true }, icons), h("span", null, text)];
}

/** @param {Card} card */
export function colourClass(card) {
  return `gz-${card.colour ?? "inventor"}`;
}

/** @param {{card: Card}} props */
function Header({ card }) {
  const name = cardName(card);
  return h(
    "span",
    { class: "gz-header", dir: "ltr" },
    card.colour && colourIcon(card.colour),
    h("span", { class: classes("gz-name", LONG_NAME.test(name) && "gz-long"), dir: "auto" }, name),
    card.level && pointsBadge(card.level),
  );
}

/** @param {{card: Card, lacking?: string, price?: string}} props */
function Cost({ card, lacking = "", price = card.cost }) {
  const counts = colourCounts(card.cost);
  const prices = counts.map(([colour, printed]) => {
    const [count, missing] = [countOf(price, colour), countOf(lacking, colour)];
    return h(
      "span",
      { class: classes("gz-count", count < printed && "gz-cheaper", missing > 0 && "gz-lacking") },
      number(count),
      partIcon(colour),
      missing > 0 && h("span", { class: "gz-lack" }, signed(-missing)),
    );
  });
  // The strip's length in em, so that the style sheet can shrink a long price to fit.
  const length = counts.reduce((sum, [, count]) => sum + (count > 9 ? 2.8 : 2.2), 0);
  const style = { "--length": (length || 1).toFixed(1) };
  const props = { class: "gz-cost", dir: "ltr", "aria-hidden": true, style };
  return h("span", props, prices.length ? prices : number(0));
}
