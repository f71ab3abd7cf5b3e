// The rules, with the table's own pieces for pictures.

import { el } from "../../dom.js";
import { COLOURS } from "./model/parts.js";
import { face, powerIcons } from "./pieces/card.js";
import { part } from "./pieces/icons.js";
import { powerTexts } from "./text/describe.js";

/** @import { Options, Translate } from "../../types.js" */
/** @import { Card, Step } from "./types.js" */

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

/**
 * A section of `strings/rules/<language>.js`. A list among its paragraphs is a list of points.
 * @typedef {{title: string, text: (string | string[])[], figure?: keyof typeof FIGURES}} Section
 */

const FIGURES = { colours, example, legend };

/**
 * @param {Translate} t
 * @param {string} language
 * @param {Options | null} options
 */
export default async function rules(t, language, options) {
  const table = { target: 16, start: "rising", start_black: true, chain: "endless", ...options };
  /** @type {Section[]} */
  const sections = (await import(`./strings/rules/${language}.js`)).default(table);
  const nodes = sections.flatMap(({ title, text, figure }) => [
    el("h3", null, title),
    ...text.map((each) =>
      Array.isArray(each)
        ? el(
            "ul",
            null,
            each.map((point) => el("li", null, point)),
          )
        : el("p", null, each),
    ),
    figure && FIGURES[figure](t),
  ]);
  return el("div", { class: "gizmos gz-rules" }, nodes);
}

/** @param {Translate} t */
function colours(t) {
  const each = COLOURS.map((colour) => el("span", null, part(colour), t(`colour.${colour}`)));
  return el("p", { class: "gz-colours" }, each);
}

function example() {
  return el("div", { class: "gz-example" }, face(EXAMPLE));
}

/** @param {Translate} t */
function legend(t) {
  const lines = LEGEND.map((powers) => {
    const card = { ...PLAIN, ...powers };
    const signs = Object.values(powerIcons(card));
    const words = Object.values(powerTexts(card, t));
    return el(
      "li",
      null,
      el("span", { dir: "ltr", "aria-hidden": true }, signs),
      el("span", null, words),
    );
  });
  return el("ul", { class: "gz-legend" }, lines);
}
