// A set as sheets to cut out: cards and their backs, parts and points, and the rules.

import { direction, language, number } from "../../../i18n.js";
import { h } from "../../../vendor/preact.js";
import { useLayoutEffect, useRef } from "../../../vendor/preact-hooks.js";
import { byLevel } from "../model/cards.js";
import { COLOURS } from "../model/parts.js";
import { RulesPage } from "../pages/rules.js";
import { FullCard } from "../pieces/card.js";
import { icon, levelIcon, partIcon, pointsBadge } from "../pieces/icons.js";
import en from "../strings/rules/en.js";
import fa from "../strings/rules/fa.js";
import it from "../strings/rules/it.js";

/** @import { Card } from "#server/gizmos" */
/** @import { Options, Translate } from "../../../types.js" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */

/** @typedef {{paper: "a4" | "letter", backs: boolean, tokens: boolean, rules: boolean}} Choices */

/**
 * `cards` are the ones to print, out of `all`.
 * @typedef {{cards: Card[], all: Card[], choices: Choices, options: Options | null}} PrintJob
 */

const CARDS_ON_A_SHEET = 9;
const SHRINK = 0.93;
const MIN_FIT = 0.25;

// Four full stores can hold a single colour.
const PART_TOKENS = { 1: 17, 5: 16 };
const POINT_TOKENS = { 1: 22, 5: 22, 20: 11 };

/** @param {PrintJob & {t: Translate}} props */
export function Sheets({ cards, all, choices: { paper, backs, tokens, rules }, options, t }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (ref.current) fitCards(ref.current);
  }, [cards]);
  const ordered = byLevel(cards).flat();
  const count = Math.ceil(ordered.length / CARDS_ON_A_SHEET);
  const cardSheets = Array.from({ length: count }, (_, at) => {
    const some = ordered.slice(at * CARDS_ON_A_SHEET, (at + 1) * CARDS_ON_A_SHEET);
    const fronts = some.map((card) => h(FullCard, { key: card.id, card, t }));
    const reverses = some.map((card) => h(Back, { card, t }));
    return [sheet("gz-cards", fronts), backs && sheet("gz-cards gz-reverse", reverses)];
  });
  const tokenSheets = (tokens ? tokensFor(all) : []).map((some) => [
    sheet("gz-tokens", some),
    backs && sheet("gz-tokens gz-reverse", some),
  ]);
  const text = { fa, it }[language] ?? en;
  const rulesSheet = h(
    "div",
    { class: "gz-rules-sheet", dir: direction },
    h("h2", null, t("title")),
    h(RulesPage, { text, options, onPaper: true, t }),
  );
  const props = { ref, class: "gizmos gz-sheets", "data-paper": paper, dir: "ltr" };
  return h("div", props, cardSheets, tokenSheets, rules && rulesSheet);
}

/** @type {(kind: string, pieces: ComponentChildren[]) => ComponentChildren} */
function sheet(kind, pieces) {
  const cells = pieces.map((piece) => h("div", { dir: "ltr" }, piece));
  return h("div", { class: `gz-sheet ${kind}` }, cells);
}

/** @param {{card: Card, t: Translate}} props */
function Back({ card: { level }, t }) {
  return h(
    "div",
    { class: "gz-back", "data-level": level ?? "inventor" },
    h("b", null, t("title")),
    icon(level ? "cog" : "inventor"),
    level && levelIcon(level),
  );
}

/**
 * A sheet of parts, and one of points if any card scores as the game goes.
 * @param {Card[]} cards
 */
function tokensFor(cards) {
  /** @param {Record<number, number>} counts */
  const worths = (counts) =>
    Object.entries(counts).flatMap(([worth, count]) => Array(count).fill(Number(worth)));
  const parts = COLOURS.flatMap((colour) =>
    worths(PART_TOKENS).map((worth) => [
      partIcon(colour),
      worth > 1 && h("b", null, number(worth)),
    ]),
  );
  const steps = cards.flatMap((card) => [...card.when_built, ...(card.whenever?.steps ?? [])]);
  const points = worths(POINT_TOKENS).map((worth) => pointsBadge(worth));
  return steps.some(({ kind }) => kind === "score") ? [parts, points] : [parts];
}

/**
 * Makes each card's lettering smaller until all of it lies inside the card.
 * @param {HTMLElement} sheets
 */
function fitCards(sheets) {
  let cards = /** @type {HTMLElement[]} */ ([...sheets.querySelectorAll(".gz-full")]);
  for (let fit = 1; cards.length > 0 && fit > MIN_FIT; fit *= SHRINK) {
    for (const card of cards) card.style.setProperty("--fit", String(fit));
    cards = cards.filter(
      (card) => card.scrollHeight > card.clientHeight || card.scrollWidth > card.clientWidth,
    );
  }
}
