// Lays the rules out, with the board's own pieces for figures.

import { h } from "../../../vendor/preact.js";
import { PLAIN_CARD } from "../model/cards.js";
import { COLOURS } from "../model/parts.js";
import { CardFace, explainedIcons } from "../pieces/card.js";
import { partIcon } from "../pieces/icons.js";
import { powerIcons } from "../pieces/powers.js";
import { powerTexts } from "../text/powers.js";

/** @import { Bonus, Card, Lasting, Step, Trigger } from "#server/gizmos" */
/** @import { Options, Translate } from "../../../types.js" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */
/** @import { RulesText } from "../types.js" */

const BASIC_SETS = /^(standard|cascade)(-\d+)?$/;

/** @type {Card} */
const EXAMPLE = {
  ...PLAIN_CARD,
  id: "kiln",
  name: "Soot Kiln",
  level: 2,
  cost: "RRRGGK",
  when_built: [{ kind: "gain", parts: "K", number: 0 }],
  produces: { trigger: "R", yields: "R" },
};

/** @type {(kind: Step["kind"], parts?: string, number?: number) => Step} */
const step = (kind, parts = "", number = 0) => ({ kind, parts, number });

/** @type {(points: number, counts?: Partial<Bonus>) => Partial<Card>} */
const bonus = (points, counts) => ({
  bonus: { points, per: 1, things: null, colour: null, level: null, most: false, ...counts },
});

/** @type {(kind: Lasting["kind"], details?: Partial<Lasting>) => Partial<Card>} */
const lasting = (kind, details) => ({
  lasting: [{ kind, parts: "", number: 0, colour: null, level: null, ...details }],
});

/** @type {(event: Trigger["event"], only: Step, colour?: string) => Partial<Card>} */
const trigger = (event, only, colour) => ({
  whenever: { event, steps: [only], colour: colour ?? null, level: null },
});

const STEPS = [
  step("gain", "RRK"),
  step("choose", "", 2),
  step("free build", "", 2),
  step("reserve"),
];

/** @type {Partial<Card>[]} */
const LEGEND = [
  ...STEPS.map((each) => ({ when_built: [each] })),
  { produces: { trigger: "B", yields: "B" } },
  bonus(2),
  bonus(1, { per: 2, things: "gizmos", colour: "G" }),
  bonus(1, { things: "gizmos", level: 3 }),
  bonus(1, { per: 4, things: "parts" }),
];

/** @type {Partial<Card>[]} */
const FURTHER_LEGEND = [
  { when_built: [step("lose", "RR")] },
  { when_built: [step("score", "", 2)] },
  { produces: { trigger: "R", yields: "BK" } },
  trigger("build", step("choose", "", 1), "R"),
  trigger("reserve", step("gain", "K")),
  trigger("invent", step("gain", "Y")),
  lasting("store up", { number: 4 }),
  lasting("discount", { parts: "K", level: 3 }),
  lasting("wild", { parts: "K" }),
  lasting("no reserve"),
  bonus(-1, { things: "reserved cards" }),
  bonus(1, { things: "gizmo colours" }),
  bonus(3, { things: "parts", most: true }),
];

/** @type {Record<string, (t: Translate) => ComponentChildren>} */
const FIGURES = {
  colours,
  example,
  legend: (t) => legend(LEGEND, t),
  further: (t) => legend(FURTHER_LEGEND, t),
};

/** @param {{text: RulesText, options: Options | null, onPaper?: boolean, t: Translate}} props */
export function RulesPage({ text: rulesText, options, onPaper, t }) {
  const table = { target: 16, start: "rising", start_black: true, chain: "endless", ...options };
  const isBasic = BASIC_SETS.test(String(options?.cards));
  const sections = rulesText(table)
    .filter(({ figure, onScreen }) => !(isBasic && figure === "further") && !(onPaper && onScreen))
    .map(({ title, text, figure }) => [
      h("h3", null, title),
      text.map((each) => (Array.isArray(each) ? list(each) : h("p", null, each))),
      figure && FIGURES[figure](t),
    ]);
  return h("div", { class: "gizmos gz-rules" }, sections);
}

/** @param {string[]} texts */
function list(texts) {
  const items = texts.map((text) => h("li", null, text));
  return h("ul", null, items);
}

/** @param {Translate} t */
function colours(t) {
  const each = COLOURS.map((colour) => h("span", null, partIcon(colour), t(`colour.${colour}`)));
  return h("p", { class: "gz-colours" }, each);
}

function example() {
  return h("div", { class: "gz-example" }, h(CardFace, { card: EXAMPLE }));
}

/** @type {(examples: Partial<Card>[], t: Translate) => ComponentChildren} */
function legend(examples, t) {
  const lines = examples.map((powers) => {
    const card = { ...PLAIN_CARD, ...powers };
    const icons = Object.values(powerIcons(card));
    return h("li", null, explainedIcons(icons, Object.values(powerTexts(card, t))));
  });
  return h("ul", { class: "gz-legend" }, lines);
}
