// A whole card set on one page.

import { Button } from "../../../ui/controls.js";
import { openDialog } from "../../../ui/dialog.js";
import { h } from "../../../vendor/preact.js";
import { byLevel } from "../model/cards.js";
import { FullCard } from "../pieces/card.js";

/** @import { Card } from "#server/gizmos" */
/** @import { Host, Options, Translate } from "../../../types.js" */
/** @import { Cards } from "../types.js" */

/** @param {{frame: {components: {cards: Cards}, options: Options}, host: Host}} props */
export function CardSetPage({ frame: { components, options }, host: { t } }) {
  const all = Object.values(components.cards);
  const onClick = async () =>
    openDialog((await import("../print/dialog.js")).PrintDialog, { all, options, t });
  return h(
    "div",
    { class: "gizmos gz-set" },
    h(Button, { icon: "print", class: "primary", onClick }, t("print.title")),
    byLevel(all).map((cards) => cards.length > 0 && h(Level, { cards, t })),
  );
}

/** @param {{cards: Card[], t: Translate}} props the cards are all of one level, or the inventors */
function Level({ cards, t }) {
  const [{ level }] = cards;
  const title = t(level ? "set.level" : "set.inventors", { level, count: cards.length });
  const items = cards.map((card) => h("li", null, h(FullCard, { card, t })));
  return h("section", null, h("h3", null, title), h("ul", null, items));
}
