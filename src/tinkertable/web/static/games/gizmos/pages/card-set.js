// A whole card set on one page, which prints as sheets to cut out.

import { el, fill } from "../../../dom.js";
import { button } from "../../../ui/controls.js";
import { fullCard } from "../pieces/card.js";

/** @import { Host, Translate } from "../../../types.js" */
/** @import { Card, Cards } from "../types.js" */

const CARDS_ON_A_SHEET = 9;

/**
 * @param {HTMLElement} element
 * @param {{components: {cards: Cards}}} frame
 * @param {Host} host
 */
export function showCardSet(element, { components }, { t }) {
  const cards = Object.values(components.cards);
  const levels = [1, 2, 3, null].map((level) => cards.filter((card) => card.level === level));
  const sections = levels.filter(({ length }) => length > 0).map((level) => section(level, t));
  const head = el(
    "div",
    { class: "gz-set-head" },
    el(
      "p",
      { class: "soft" },
      t("set.printing", { count: Math.ceil(cards.length / CARDS_ON_A_SHEET) }),
    ),
    button(t("set.print"), () => print(), { look: "primary" }),
  );
  fill(element, el("div", { class: "gizmos gz-set" }, head, sections));
  printInstead(element, () => sheets(levels.flat(), t));
}

/**
 * @param {Card[]} cards all of one level, or the inventors
 * @param {Translate} t
 */
function section(cards, t) {
  const [{ level }] = cards;
  const title = t(level ? "set.level" : "set.inventors", { level, count: cards.length });
  const items = cards.map((card) => el("li", null, fullCard(card, t)));
  return el("section", null, el("h3", null, title), el("ul", null, items));
}

/**
 * @param {Card[]} cards
 * @param {Translate} t
 */
function sheets(cards, t) {
  const pages = Array.from({ length: Math.ceil(cards.length / CARDS_ON_A_SHEET) }, (_, page) => {
    const some = cards.slice(page * CARDS_ON_A_SHEET, (page + 1) * CARDS_ON_A_SHEET);
    return el(
      "div",
      { class: "gz-sheet" },
      some.map((card) => el("div", null, fullCard(card, t))),
    );
  });
  return el("div", { class: "gizmos gz-sheets" }, pages);
}

/**
 * While an element is on the page, printing gives something else. A dialog would print as one
 * clipped page, and this way the browser's own Print command works as well as the button.
 * @param {HTMLElement} element
 * @param {() => HTMLElement} build
 */
function printInstead(element, build) {
  const onPrint = () => {
    if (!element.isConnected) return removeEventListener("beforeprint", onPrint);
    document.querySelector(".gz-sheets")?.remove();
    document.body.append(build());
  };
  addEventListener("beforeprint", onPrint);
  // Phones return from printing before they have laid the pages out, so the sheets stay till now.
  element.closest("dialog")?.addEventListener("close", () => {
    removeEventListener("beforeprint", onPrint);
    document.querySelector(".gz-sheets")?.remove();
  });
}
