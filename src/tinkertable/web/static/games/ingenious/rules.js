// The rules as a page, with a worked example drawn from the real pieces.

import { h } from "../../vendor/preact.js";
import { COLOURS, readMove } from "./model/notation.js";
import { lineLoops, pointLabels, tileRing } from "./pieces/annotations.js";
import { PlacedTile, shapeIcon, startSymbol } from "./pieces/tile.js";
import en from "./strings/rules/en.js";
import fa from "./strings/rules/fa.js";
import it from "./strings/rules/it.js";

/** @import { Options, Rules, Translate } from "../../types.js" */

/** @type {Record<string, typeof en>} */
const TEXTS = { en, it, fa };

const EXAMPLE_TILES = ["R:h4 G:i4", "R:h5 B:i5", "Y:f6 R:g6", "P:j4 O:j5"];
const EXAMPLE_MOVE = [
  { cell: "h6", colour: "R", lines: [["h5", "h4", "h3"], ["g6"]], points: 4 },
  { cell: "i6", colour: "B", lines: [["i5"]], points: 1 },
];

/** @type {Rules} */
export default (t, language, options) => {
  const { aim, turn, scoring, end, box, house, controls, example, inForce } = TEXTS[language] ?? en;
  const badge = (/** @type {unknown} */ on) => !!on && h("span", { class: "ing-chip" }, inForce);
  const houseRules = Object.entries(house.items).map(([name, text]) => [
    h("dt", null, t(`option.${name}`), " ", badge(isChanged(name, options))),
    h("dd", null, text),
  ]);
  return h(
    "div",
    { class: "ing-rules" },
    [h("h3", null, aim.title), paragraphs(aim.items), legend(t)],
    [h("h3", null, turn.title), list("ol", turn.items)],
    [h("h3", null, scoring.title), paragraphs(scoring.items), figure(example)],
    [h("h3", null, end.title), paragraphs(end.items)],
    [h("h3", null, box.title, " ", badge(options?.rules === "published")), list("ul", box.items)],
    [h("h3", null, house.title), h("dl", null, houseRules)],
    [h("h3", null, controls.title), list("ul", controls.items)],
  );
};

/**
 * @param {string} name
 * @param {Options | null} options
 */
function isChanged(name, options) {
  return options?.[name] && options[name] !== "lowest";
}

/** @param {string[]} texts */
function paragraphs(texts) {
  return texts.map((text) => h("p", null, text));
}

/**
 * @param {"ol" | "ul"} tag
 * @param {string[]} texts
 */
function list(tag, texts) {
  const items = texts.map((text) => h("li", null, text));
  return h(tag, null, items);
}

/** @param {Translate} t */
function legend(t) {
  const items = COLOURS.map((colour) => h("li", null, shapeIcon(colour), t(`symbol.${colour}`)));
  return h("ul", { class: "ing-legend" }, items);
}

/** @param {string} caption */
function figure(caption) {
  const svg = h(
    "svg",
    { viewBox: "-6.6 -8.8 9.8 7.4", direction: "ltr", "aria-hidden": true },
    startSymbol("h3", "R"),
    EXAMPLE_TILES.map((move) => h(PlacedTile, { halves: readMove(move) })),
    lineLoops(EXAMPLE_MOVE),
    h(PlacedTile, { halves: EXAMPLE_MOVE }),
    tileRing(EXAMPLE_MOVE, "ing-cursor"),
    pointLabels(EXAMPLE_MOVE),
  );
  return h("figure", null, svg, h("figcaption", null, caption));
}
