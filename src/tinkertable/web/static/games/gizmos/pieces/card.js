// The faces of a card: as it lies in a row, as a tile in a machine, and in full with its text.

import { direction, number } from "../../../i18n.js";
import { classes } from "../../../ui/classes.js";
import { h } from "../../../vendor/preact.js";
import { colourCounts, countOf } from "../model/parts.js";
import { cardName, kindText, partsText, powerTexts } from "../text/describe.js";
import { cardArt } from "./card-art.js";
import {
  colourIcon,
  hiddenText,
  icon,
  levelIcon,
  partCounts,
  partIcon,
  pointsBadge,
  signed,
} from "./icons.js";

/** @import { Bonus, Card, Step } from "#server/gizmos" */
/** @import { Translate } from "../../../types.js" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */

const MAX_DRAWN_SINGLY = 4;
const LONG_NAME = /.{18}|\S{12}/u;

/** @param {{card: Card, lacking?: string}} props `lacking`: parts of the cost to mark as missing */
export function CardFace({ card, lacking }) {
  const powers = Object.values(powerIcons(card)).filter((line) => line !== null);
  const lines = powers.length + Math.max(card.when_built.length - 1, 0);
  const crowding = classes(lines > 2 && "gz-crowded", lines > 3 && "gz-very-crowded");
  return h(
    "span",
    { class: `gz-face ${colourClass(card)}`, "data-lines": lines, dir: "ltr", "aria-hidden": true },
    h(Header, { card }),
    h("span", { class: "gz-art-frame" }, cardArt(card)),
    h("span", { class: classes("gz-powers", crowding) }, powers),
    card.level && h(Cost, { card, lacking }),
  );
}

/**
 * A built gizmo shows only what still matters: its colour, level, production and bonus.
 * @param {{card: Card, bonus?: number}} props `bonus`: what its bonus is worth now
 */
export function CardTile({ card, bonus }) {
  const { produces, colour, level } = card;
  const footer = produces
    ? h(
        "span",
        { class: "gz-production" },
        produces.trigger === produces.yields ? icon("cog") : partIcon(produces.trigger),
        partIcon(produces.yields),
      )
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
  return /** @type {const} */ (["ability", "production", "bonus"])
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
  const isLong = Object.values(texts).join("").length > 200;
  return h(
    "div",
    { class: classes("gz-full", colourClass(card), isLong && "gz-long-text"), dir: direction },
    h(Header, { card }),
    h("span", { class: "gz-art-frame" }, cardArt(card)),
    h("div", { class: "gz-card-text" }, lines, h("small", null, kindText(card, t), " ", price)),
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

/** @param {{card: Card, lacking?: string}} props */
function Cost({ card, lacking = "" }) {
  const counts = colourCounts(card.cost);
  const prices = counts.map(([colour, count]) => {
    const missing = countOf(lacking, colour);
    return h(
      "span",
      { class: classes("gz-count", missing > 0 && "gz-lacking") },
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

/** @param {Card} card */
export function powerIcons({ when_built, produces, bonus }) {
  const line = (/** @type {ComponentChildren[]} */ ...icons) =>
    h("span", { class: "gz-power" }, icons);
  const steps = when_built.map((step, at) =>
    h("span", { class: "gz-step" }, at ? "+" : icon("arrow"), stepIcons(step)),
  );
  return {
    ability: steps.length ? line(steps) : null,
    production:
      produces &&
      line(icon("cog"), partIcon(produces.trigger), icon("leads"), partIcon(produces.yields)),
    bonus: bonus && line(pointsBadge(bonus.points, "+"), bonusIcons(bonus)),
  };
}

/** @param {Step} step */
function stepIcons({ kind, parts, number: amount }) {
  if (kind === "reserve") return icon("reserve");
  if (kind === "free build") return [icon("hammer"), levelIcon(amount)];
  if (kind === "gain") {
    const singly = parts.length <= Math.max(MAX_DRAWN_SINGLY, new Set(parts).size);
    return singly ? [...parts].map(partIcon) : partCounts(parts);
  }
  if (amount > MAX_DRAWN_SINGLY) return [number(amount), icon("any")];
  return Array.from({ length: amount }, () => icon("any"));
}

/** @param {Bonus} bonus */
function bonusIcons({ per, things, colour, level }) {
  if (!things) return null;
  const onCard = colour ? colourIcon(colour) : level && levelIcon(level);
  const gizmo = onCard ? h("span", { class: "gz-little-card" }, onCard) : icon("gizmo");
  const thing = things === "gizmos" ? gizmo : colour ? partIcon(colour) : icon("parts");
  return ["/", per > 1 && number(per), thing];
}
