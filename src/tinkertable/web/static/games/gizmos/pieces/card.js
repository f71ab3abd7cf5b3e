// The faces of a card: as it lies in a row, as a tile in a machine, and in full with its words.

import { el } from "../../../dom.js";
import { direction, number } from "../../../i18n.js";
import { colourCounts, countOf } from "../model/parts.js";
import { cardName, kindText, partsText, powerTexts } from "../text/describe.js";
import { cardArt } from "./card-art.js";
import { colourIcon, icon, levelIcon, part, pointsBadge, signed, tally } from "./icons.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Bonus, Card, Step } from "../types.js" */

const MAX_DRAWN_SINGLY = 4;
const LONG_NAME = /.{18}|\S{12}/u;

/**
 * @param {Card} card
 * @param {string} [lacking] parts of the cost to mark as missing
 */
export function face(card, lacking = "") {
  const powers = Object.values(powerIcons(card)).filter((line) => line !== null);
  const lines = powers.length + Math.max(card.when_built.length - 1, 0);
  return el(
    "span",
    { class: ["gz-face", colourClass(card)], dir: "ltr", "aria-hidden": true },
    heading(card),
    el("span", { class: "gz-art-frame" }, cardArt(card)),
    el(
      "span",
      { class: ["gz-powers", lines > 2 && "gz-crowded", lines > 3 && "gz-very-crowded"] },
      powers,
    ),
    card.level && cost(card, lacking),
  );
}

/**
 * A built gizmo shows only what still matters: its colour, level, production and bonus.
 * @param {Card} card
 * @param {number} [bonus] what its bonus is worth now
 */
export function tile(card, bonus) {
  const { produces, colour, level } = card;
  const crossed = produces && produces.trigger !== produces.yields;
  return el(
    "span",
    { class: ["gz-tile", colourClass(card)], dir: "ltr", "aria-hidden": true },
    el("span", { class: "gz-header" }, colour && colourIcon(colour), level && levelIcon(level)),
    cardArt(card),
    el(
      "span",
      { class: "gz-footer" },
      produces &&
        el(
          "span",
          { class: "gz-production" },
          crossed ? part(produces.trigger) : icon("cog"),
          part(produces.yields),
        ),
      !produces && bonus !== undefined && pointsBadge(bonus, "+"),
    ),
  );
}

/**
 * @param {Card} card
 * @param {Translate} t
 */
export function fullCard(card, t) {
  const signs = powerIcons(card);
  const words = powerTexts(card, t);
  const lines = /** @type {const} */ (["ability", "production", "bonus"])
    .filter((power) => words[power])
    .map((power) =>
      el(
        "p",
        null,
        el("span", { dir: "ltr", "aria-hidden": true }, signs[power]),
        el("span", null, words[power]),
      ),
    );
  const price = t("card.cost", { parts: partsText(card.cost, t) });
  const length = Object.values(words).join("").length;
  return el(
    "div",
    { class: ["gz-full", colourClass(card), length > 200 && "gz-long-text"], dir: direction },
    heading(card),
    el("span", { class: "gz-art-frame" }, cardArt(card)),
    el(
      "div",
      { class: "gz-card-text" },
      lines,
      el("small", null, kindText(card, t), " ", card.level && price),
    ),
    card.level && cost(card, ""),
  );
}

/** @param {Card} card */
export function colourClass(card) {
  return `gz-${card.colour ?? "inventor"}`;
}

/** @param {Card} card */
function heading(card) {
  const name = cardName(card);
  return el(
    "span",
    { class: "gz-header", dir: "ltr" },
    card.colour && colourIcon(card.colour),
    el("span", { class: ["gz-name", LONG_NAME.test(name) && "gz-long"], dir: "auto" }, name),
    card.level && pointsBadge(card.level),
  );
}

/**
 * @param {Card} card
 * @param {string} lacking
 */
function cost(card, lacking) {
  const prices = colourCounts(card.cost).map(([colour, count]) => {
    const short = countOf(lacking, colour);
    return el(
      "span",
      { class: ["gz-count", short && "gz-lacking"] },
      number(count),
      part(colour),
      short > 0 && el("span", { class: "gz-lack" }, signed(-short)),
    );
  });
  // The strip's length in em, so that the style sheet can shrink a long price to fit.
  const length = colourCounts(card.cost).reduce(
    (sum, [, count]) => sum + (count > 9 ? 2.8 : 2.2),
    0,
  );
  const style = { "--length": (length || 1).toFixed(1) };
  const attributes = { class: "gz-cost", dir: "ltr", "aria-hidden": true, style };
  return el("span", attributes, prices.length ? prices : number(0));
}

/** @param {Card} card */
export function powerIcons({ when_built, produces, bonus }) {
  const line = (/** @type {import("../../../dom.js").Child[]} */ ...signs) =>
    el("span", { class: "gz-power" }, ...signs);
  const steps = when_built.map((step, at) =>
    el("span", { class: "gz-step" }, at ? "+" : icon("arrow"), stepIcons(step)),
  );
  return {
    ability: steps.length ? line(steps) : null,
    production:
      produces && line(icon("cog"), part(produces.trigger), icon("leads"), part(produces.yields)),
    bonus: bonus && line(pointsBadge(bonus.points, "+"), bonusIcons(bonus)),
  };
}

/** @param {Step} step */
function stepIcons({ kind, parts, number: amount }) {
  if (kind === "reserve") return icon("reserve");
  if (kind === "free build") return [icon("hammer"), levelIcon(amount)];
  if (kind === "gain")
    return parts.length > MAX_DRAWN_SINGLY ? compactParts(parts) : [...parts].map(part);
  if (amount > MAX_DRAWN_SINGLY) return [number(amount), icon("any")];
  return Array.from({ length: amount }, () => icon("any"));
}

/** @param {string} parts */
function compactParts(parts) {
  return colourCounts(parts).length === parts.length ? [...parts].map(part) : tally(parts);
}

/** @param {Bonus} bonus */
function bonusIcons({ per, things, colour, level }) {
  if (!things) return null;
  const onCard = colour ? colourIcon(colour) : level && levelIcon(level);
  const gizmo = onCard ? el("span", { class: "gz-little-card" }, onCard) : icon("gizmo");
  const thing = things === "gizmos" ? gizmo : colour ? part(colour) : icon("parts");
  return ["/", per > 1 && number(per), thing];
}
