// A whole card set on one page, which prints as sheets to cut out.

import { Button } from "../../../ui/controls.js";
import { createPortal, h } from "../../../vendor/preact.js";
import { FullCard } from "../pieces/card.js";

/** @import { Card } from "#server/gizmos" */
/** @import { Host, Translate } from "../../../types.js" */
/** @import { Cards } from "../types.js" */

const CARDS_ON_A_SHEET = 9;

/** @param {{frame: {components: {cards: Cards}}, host: Host}} props */
export function CardSetPage({ frame, host: { t } }) {
  const cards = Object.values(frame.components.cards);
  const levels = [1, 2, 3, null].map((level) => cards.filter((card) => card.level === level));
  const count = Math.ceil(cards.length / CARDS_ON_A_SHEET);
  const sheets = Array.from({ length: count }, (_, at) => {
    const some = levels.flat().slice(at * CARDS_ON_A_SHEET, (at + 1) * CARDS_ON_A_SHEET);
    const cells = some.map((card) => h("div", null, h(FullCard, { card, t })));
    return h("div", { class: "gz-sheet" }, cells);
  });
  return h(
    "div",
    { class: "gizmos gz-set" },
    h(
      "div",
      { class: "gz-set-head" },
      h("p", { class: "soft" }, t("set.printing", { count })),
      h(Button, { class: "primary", onClick: () => print() }, t("set.print")),
    ),
    levels.map((level) => level.length > 0 && h(Level, { cards: level, t })),
    // A dialog would print as one clipped page. The sheets lie outside it, and show only in print,
    // so the browser's own Print command works as well as the button.
    createPortal(h("div", { class: "gizmos gz-sheets" }, sheets), document.body),
  );
}

/** @param {{cards: Card[], t: Translate}} props the cards are all of one level, or the inventors */
function Level({ cards, t }) {
  const [{ level }] = cards;
  const title = t(level ? "set.level" : "set.inventors", { level, count: cards.length });
  const items = cards.map((card) => h("li", null, h(FullCard, { card, t })));
  return h("section", null, h("h3", null, title), h("ul", null, items));
}
