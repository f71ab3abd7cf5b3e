// The faces of a card: as it lies in a row, as a tile in a machine, and in full with its words.

import { el } from "../../../dom.js";
import { direction, number } from "../../../i18n.js";
import { counted, countOf } from "../model/parts.js";
import { kindOf, nameOf, partsInWords, powersInWords } from "../text/describe.js";
import { art } from "./card-art.js";
import { emblem, part, seal, sign, signed, strokes, tally } from "./icons.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Bonus, Card, Step } from "../types.js" */

const MOST_DRAWN_SINGLY = 4;
const LONG_NAME = /.{18}|\S{12}/u;

/**
 * @param {Card} card
 * @param {string} [lacking] parts of the cost to mark as missing
 */
export function face(card, lacking = "") {
  const powers = Object.values(powersInSigns(card)).filter((line) => line !== null);
  const lines = powers.length + Math.max(card.when_built.length - 1, 0);
  return el(
    "span",
    { class: ["gz-face", tint(card)], dir: "ltr", "aria-hidden": true },
    heading(card),
    el("span", { class: "gz-picture" }, art(card)),
    el(
      "span",
      { class: ["gz-powers", lines > 2 && "gz-crowded", lines > 3 && "gz-crammed"] },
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
    { class: ["gz-tile", tint(card)], dir: "ltr", "aria-hidden": true },
    el("span", { class: "gz-band" }, colour && emblem(colour), level && strokes(level)),
    art(card),
    el(
      "span",
      { class: "gz-foot" },
      produces &&
        el(
          "span",
          { class: "gz-makes" },
          crossed ? part(produces.trigger) : sign("cog"),
          part(produces.yields),
        ),
      !produces && bonus !== undefined && seal(bonus, "+"),
    ),
  );
}

/**
 * @param {Card} card
 * @param {Translate} t
 */
export function fullCard(card, t) {
  const signs = powersInSigns(card);
  const words = powersInWords(card, t);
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
  const price = t("card.cost", { parts: partsInWords(card.cost, t) });
  const length = Object.values(words).join("").length;
  return el(
    "div",
    { class: ["gz-full", tint(card), length > 200 && "gz-wordy"], dir: direction },
    heading(card),
    el("span", { class: "gz-picture" }, art(card)),
    el(
      "div",
      { class: "gz-words" },
      lines,
      el("small", null, kindOf(card, t), " ", card.level && price),
    ),
    card.level && cost(card, ""),
  );
}

/** @param {Card} card */
export function tint(card) {
  return `gz-${card.colour ?? "inventor"}`;
}

/** @param {Card} card */
function heading(card) {
  const name = nameOf(card);
  return el(
    "span",
    { class: "gz-band", dir: "ltr" },
    card.colour && emblem(card.colour),
    el("span", { class: ["gz-name", LONG_NAME.test(name) && "gz-long"], dir: "auto" }, name),
    card.level && seal(card.level),
  );
}

/**
 * @param {Card} card
 * @param {string} lacking
 */
function cost(card, lacking) {
  const prices = counted(card.cost).map(([colour, count]) => {
    const short = countOf(lacking, colour);
    return el(
      "span",
      { class: ["gz-count", short && "gz-short"] },
      number(count),
      part(colour),
      short > 0 && el("span", { class: "gz-lack" }, signed(-short)),
    );
  });
  // The strip's length in em, so that the style sheet can shrink a long price to fit.
  const length = counted(card.cost).reduce((sum, [, count]) => sum + (count > 9 ? 2.8 : 2.2), 0);
  const style = { "--length": (length || 1).toFixed(1) };
  const attributes = { class: "gz-cost", dir: "ltr", "aria-hidden": true, style };
  return el("span", attributes, prices.length ? prices : number(0));
}

/** @param {Card} card */
export function powersInSigns({ when_built, produces, bonus }) {
  const line = (/** @type {import("../../../dom.js").Child[]} */ ...signs) =>
    el("span", { class: "gz-power" }, ...signs);
  const steps = when_built.map((step, at) =>
    el("span", { class: "gz-step" }, at ? "+" : sign("arrow"), stepInSigns(step)),
  );
  return {
    ability: steps.length ? line(steps) : null,
    production:
      produces && line(sign("cog"), part(produces.trigger), sign("leads"), part(produces.yields)),
    bonus: bonus && line(seal(bonus.points, "+"), countedInSigns(bonus)),
  };
}

/** @param {Step} step */
function stepInSigns({ kind, parts, number: amount }) {
  if (kind === "reserve") return sign("reserve");
  if (kind === "free build") return [sign("hammer"), strokes(amount)];
  if (kind === "gain")
    return parts.length > MOST_DRAWN_SINGLY ? shortly(parts) : [...parts].map(part);
  if (amount > MOST_DRAWN_SINGLY) return [number(amount), sign("any")];
  return Array.from({ length: amount }, () => sign("any"));
}

/** @param {string} parts */
function shortly(parts) {
  return counted(parts).length === parts.length ? [...parts].map(part) : tally(parts);
}

/** @param {Bonus} bonus */
function countedInSigns({ per, things, colour, level }) {
  if (!things) return null;
  const onCard = colour ? emblem(colour) : level && strokes(level);
  const gizmo = onCard ? el("span", { class: "gz-little-card" }, onCard) : sign("gizmo");
  const thing = things === "gizmos" ? gizmo : colour ? part(colour) : sign("parts");
  return ["/", per > 1 && number(per), thing];
}
