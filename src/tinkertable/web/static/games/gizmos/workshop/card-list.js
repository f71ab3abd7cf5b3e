// A set's cards, to choose one from: a list on a wide screen, and a menu on a phone.

import { classes } from "../../../ui/classes.js";
import { Button, Select } from "../../../ui/controls.js";
import { h } from "../../../vendor/preact.js";
import { useLayoutEffect, useRef, useState } from "../../../vendor/preact-hooks.js";
import { colourClass } from "../pieces/card.js";
import { colourIcon, hiddenText, icon, levelIcon } from "../pieces/icons.js";
import { cardName } from "../text/describe.js";
import { cardOf } from "./draft.js";

/** @import { Translate } from "../../../types.js" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */
/** @import { Draft, Item } from "./draft.js" */

/** @param {{draft: Draft, t: Translate}} props */
export function CardList({ draft, t }) {
  const { items, at } = draft.state;
  const [query, setQuery] = useState("");
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [at]);
  const choose = (/** @type {number} */ chosen) => draft.update({ at: chosen });
  const lines = items.map((item, each) => {
    const props = { type: "button", "aria-current": each === at || undefined };
    const button = h("button", { ...props, onClick: () => choose(each) }, cardLine(item, t));
    return (each === at || matches(item, query)) && h("li", { key: each }, button);
  });
  const search = h("input", {
    class: "field",
    type: "search",
    placeholder: t("workshop.find"),
    "aria-label": t("workshop.find"),
    onInput: (event) => setQuery(event.currentTarget.value),
  });
  const choices = items.map((item, value) => ({ value, label: cardName(cardOf(item)) || "…" }));
  /** @type {(icon: "back" | "forward", by: number, label: string) => ComponentChildren} */
  const stepper = (name, by, label) => {
    const onClick = () => choose((at + by + items.length) % items.length);
    return h(Button, { icon: name, class: "square", onClick }, label);
  };
  const add = () => draft.add(t("workshop.card.new"));
  return h(
    "nav",
    { class: "gz-card-list panel", "aria-label": t("option.cards") },
    search,
    h(
      "div",
      { class: "gz-card-menu" },
      stepper("back", -1, t("workshop.previous")),
      h(Select, { label: t("option.cards"), choices, value: at, onChange: choose }),
      stepper("forward", 1, t("workshop.next")),
    ),
    h(Button, { icon: "add", class: "square", onClick: add }, t("workshop.card.new")),
    h("ul", { ref: list }, lines),
  );
}

/** @type {(item: Item, query: string) => boolean} */
function matches(item, query) {
  const { art, ...cells } = item.row;
  const text = [cardName(cardOf(item)), ...Object.values(cells)].join(" ");
  return text.toLowerCase().includes(query.trim().toLowerCase());
}

/** @param {Item} item @param {Translate} t */
function cardLine(item, t) {
  const card = cardOf(item);
  const kind = item.problems.length ? "problems" : item.warnings.length ? "warnings" : null;
  const mark = kind && h("b", { class: `gz-mark gz-${kind}`, "aria-hidden": true }, "!");
  return [
    h(
      "span",
      { class: classes("gz-kind", colourClass(card)), "aria-hidden": true },
      card.colour ? colourIcon(card.colour) : icon("inventor"),
      !!card.level && levelIcon(card.level),
    ),
    h("bdi", null, cardName(card) || "…"),
    mark,
    kind && hiddenText(t(`workshop.${kind}.here`)),
  ];
}
