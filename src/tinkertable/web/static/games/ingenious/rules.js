// The rules as a page, with a worked example drawn from the real pieces.

import { el, svg } from "../../dom.js";
import { readMove } from "./model/choices.js";
import { lineLoops, pointLabels, tileRing } from "./pieces/annotations.js";
import { COLOURS, placedTile, shapeIcon, startSymbol } from "./pieces/tile.js";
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
  const badge = (/** @type {unknown} */ on) => !!on && el("span", { class: "ing-chip" }, inForce);
  const houseRules = Object.entries(house.items).map(([name, text]) => [
    el("dt", null, t(`option.${name}`), " ", badge(isChanged(name, options))),
    el("dd", null, text),
  ]);
  return el(
    "div",
    { class: "ing-rules" },
    [el("h3", null, aim.title), paragraphs(aim.items), legend(t)],
    [el("h3", null, turn.title), points("ol", turn.items)],
    [el("h3", null, scoring.title), paragraphs(scoring.items), figure(example)],
    [el("h3", null, end.title), paragraphs(end.items)],
    [
      el("h3", null, box.title, " ", badge(options?.rules === "published")),
      points("ul", box.items),
    ],
    [el("h3", null, house.title), el("dl", null, houseRules)],
    [el("h3", null, controls.title), points("ul", controls.items)],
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
  return texts.map((text) => el("p", null, text));
}

/**
 * @param {"ol" | "ul"} tag
 * @param {string[]} texts
 */
function points(tag, texts) {
  return el(
    tag,
    null,
    texts.map((text) => el("li", null, text)),
  );
}

/** @param {Translate} t */
function legend(t) {
  const items = COLOURS.map((colour) => el("li", null, shapeIcon(colour), t(`symbol.${colour}`)));
  return el("ul", { class: "ing-legend" }, items);
}

/** @param {string} caption */
function figure(caption) {
  const picture = svg(
    "svg",
    { viewBox: "-6.6 -8.8 9.8 7.4", direction: "ltr", "aria-hidden": true },
    startSymbol("h3", "R"),
    EXAMPLE_TILES.map(readMove).map(placedTile),
    lineLoops(EXAMPLE_MOVE),
    placedTile(EXAMPLE_MOVE),
    tileRing(EXAMPLE_MOVE, "ing-cursor"),
    pointLabels(EXAMPLE_MOVE),
  );
  return el("figure", null, picture, el("figcaption", null, caption));
}
