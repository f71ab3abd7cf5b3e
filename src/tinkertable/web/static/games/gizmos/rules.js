// The rules, with the board's own pieces for figures.

import { h } from "../../vendor/preact.js";
import { COLOURS } from "./model/parts.js";
import { CardFace, explainedIcons, powerIcons } from "./pieces/card.js";
import { partIcon } from "./pieces/icons.js";
import { powerTexts } from "./text/describe.js";

/** @import { Card, Step } from "#server/gizmos" */
/** @import { Rules, Translate } from "../../types.js" */
/** @import { RulesText } from "./types.js" */

/** @type {Card} */
const PLAIN = {
  id: "",
  name: "",
  level: 1,
  colour: "R",
  cost: "",
  when_built: [],
  produces: null,
  bonus: null,
};

/** @type {Card} */
const EXAMPLE = {
  ...PLAIN,
  id: "kiln",
  name: "Soot Kiln",
  level: 2,
  cost: "RRRGGK",
  when_built: [{ kind: "gain", parts: "K", number: 0 }],
  produces: { trigger: "R", yields: "R" },
};

/** @type {Step[]} */
const STEPS = [
  { kind: "gain", parts: "RRK", number: 0 },
  { kind: "choose", parts: "", number: 2 },
  { kind: "free build", parts: "", number: 2 },
  { kind: "reserve", parts: "", number: 0 },
];

/** @type {Partial<Card>[]} */
const LEGEND = [
  ...STEPS.map((step) => ({ when_built: [step] })),
  { produces: { trigger: "B", yields: "B" } },
  { bonus: { points: 2, per: 1, things: null, colour: null, level: null } },
  { bonus: { points: 1, per: 2, things: "gizmos", colour: "G", level: null } },
  { bonus: { points: 1, per: 1, things: "gizmos", colour: null, level: 3 } },
  { bonus: { points: 1, per: 4, things: "parts", colour: null, level: null } },
];

/** @type {Record<string, (t: Translate) => import("../../vendor/preact.js").ComponentChildren>} */
const FIGURES = { colours, example, legend };

/** @type {(...given: Parameters<Rules>) => Promise<Awaited<ReturnType<Rules>>>} */
export default async (t, language, options) => {
  /** @type {RulesText} */
  const rulesText = (await import(`./strings/rules/${language}.js`)).default;
  const table = { target: 16, start: "rising", start_black: true, chain: "endless", ...options };
  const sections = rulesText(table).map(({ title, text, figure }) => [
    h("h3", null, title),
    text.map((each) => (Array.isArray(each) ? list(each) : h("p", null, each))),
    figure && FIGURES[figure](t),
  ]);
  return h("div", { class: "gizmos gz-rules" }, sections);
};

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

/** @param {Translate} t */
function legend(t) {
  const lines = LEGEND.map((powers) => {
    const card = { ...PLAIN, ...powers };
    const icons = Object.values(powerIcons(card));
    return h("li", null, explainedIcons(icons, Object.values(powerTexts(card, t))));
  });
  return h("ul", { class: "gz-legend" }, lines);
}
