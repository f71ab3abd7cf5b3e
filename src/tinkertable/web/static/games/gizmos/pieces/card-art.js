// A card's art. A card with no picture and no drawing of its own gets one made up from its id.
//
// An SVG is written as layers on a 48 by 48 square, parted by "|". A layer is a letter for its
// paint (see styles/pieces.css) and a path, which may use four more commands: O a circle, E an
// ellipse, R a rectangle and G a gear.

import { h } from "../../../vendor/preact.js";
import CARD_ART from "./card-art-paths.js";

/** @import { Card } from "#server/gizmos" */
/** @import { VNode } from "../../../vendor/preact.js" */

const TOPS = [
  "s R27 7 7 14|l M30 4q4-4 9-1",
  "l M24 20V9|b O24 7 3.5",
  "b M13 6h22l-8 9v6h-6v-6z",
  "w O24 13 8|l M24 13l4-4",
  "b G18 16 9|s G32 15 6",
  "l M24 20v-9|b M24 10q-7-7-14 0 7 5 14 0zM24 10q7-7 14 0-7 5-14 0z",
];
const FEET = ["t O16 40 5O32 40 5", "k M16 36l-4 8M32 36l4 8", "s R7 37 34 7 3.5", "b R12 37 24 6"];
const ARMS = [
  "k M36 28h7v-7h3",
  "h M12 29H5V17",
  "b M35 26l11-6v16l-11-5z",
  "h M12 27l-7 6M36 27l7-7",
];
const BODIES = ["c R11 19 26 19", "c E24 28 14 11", "c M9 38l6-19h18l6 19z", "c R10 19 28 19 8"];
const FACES = [
  "b G24 29 6",
  "w O19 28 3O29 28 3",
  "w R17 25 14 7|l M21 25v7M27 25v7",
  "f M24 22q7 10 0 12-7-2 0-12z",
  "w O24 29 5.5|l M24 26v3h3",
];
const SHOULDERS = ["c M5 48q1-15 19-15t19 15z|n O24 22 11|d O20 22 .8O28 22 .8"];
const HATS = [
  "d R16 2 16 12R10 13 28 3",
  "t M12 17q0-10 12-10t12 8l6 2z",
  "s O13 17 5O35 17 5O19 11 5O29 11 5",
  "f M12 24Q9 8 24 8t12 16q-4-9-12-9t-12 9z",
  "a M11 16 24 1l13 15z",
];
const LOOKS = [
  "l M20 27q4 3 8 0",
  "d M24 26q-5-1-8 3 5 2 8-1 3 3 8 1-3-4-8-3z",
  "l O19.5 22 3.5O28.5 22 3.5M21 29h6",
];
const COLLARS = ["b G24 41 5", "f M17 35l14 7v-7l-14 7z", "w M19 33h10l-5 10z"];

/** @type {Record<string, (...numbers: number[]) => string>} */
const SHAPES = {
  O: (x, y, radius) => ellipse(x, y, radius, radius),
  E: ellipse,
  R: rectangle,
  G: gear,
};

/** @type {Map<string, VNode<any>>} */
const cache = new Map();

/** @param {Card} card */
export function cardArt(card) {
  if (card.art) return h("img", { class: "gz-art gz-picture", src: card.art, alt: "" });
  const own = Object.hasOwn(CARD_ART, card.id);
  return layeredSvg(own ? CARD_ART[card.id] : generatedArt(card), "gz-art");
}

/**
 * @param {string} source
 * @param {string} kind a class
 */
export function layeredSvg(source, kind) {
  let svg = cache.get(kind + source);
  if (!svg) {
    const layers = source
      .split("|")
      .flatMap((layer) => paths(layer[0], layer.slice(2).replace(/([OERG])([\d. ]+)/g, shape)));
    svg = h("svg", { class: kind, viewBox: "0 0 48 48", "aria-hidden": true }, layers);
    cache.set(kind + source, svg);
  }
  return svg;
}

/**
 * A brass rod, "h", is a line drawn over a wider one.
 * @param {string} paint
 * @param {string} d
 */
function paths(paint, d) {
  return (paint === "h" ? ["u", "h"] : [paint]).map((each) => h("path", { "data-paint": each, d }));
}

/** @param {Card} card */
function generatedArt(card) {
  let hash = [...card.id].reduce((sum, each) => (sum * 131 + each.charCodeAt(0)) % 1000003, 7);
  const kit = card.level ? [TOPS, FEET, ARMS, BODIES, FACES] : [SHOULDERS, HATS, LOOKS, COLLARS];
  const chosen = kit.map((pieces) => {
    const piece = pieces[hash % pieces.length];
    hash = Math.floor(hash / pieces.length);
    return piece;
  });
  return chosen.join("|");
}

/**
 * @param {string} _
 * @param {string} command
 * @param {string} numbers
 */
function shape(_, command, numbers) {
  return SHAPES[command](...numbers.trim().split(" ").map(Number));
}

/** @type {(x: number, y: number, rx: number, ry: number) => string} */
function ellipse(x, y, rx, ry) {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;
}

/** @type {(x: number, y: number, width: number, height: number, r?: number) => string} */
function rectangle(x, y, width, height, r = 1) {
  const [across, down] = [width - 2 * r, height - 2 * r];
  const corner = `a${r} ${r} 0 0 1`;
  return (
    `M${x + r} ${y}h${across}${corner} ${r} ${r}v${down}${corner} ${-r} ${r}` +
    `h${-across}${corner} ${-r} ${-r}v${-down}${corner} ${r} ${-r}z`
  );
}

/** @type {(x: number, y: number, radius: number) => string} */
function gear(x, y, radius) {
  const teeth = radius < 7 ? 6 : 8;
  const corners = Array.from({ length: 4 * teeth }, (_, at) => {
    const angle = ((at - 0.5) / (2 * teeth)) * Math.PI;
    const reach = at % 4 < 2 ? radius : radius * 0.76;
    return `${(x + reach * Math.sin(angle)).toFixed(1)} ${(y - reach * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join(" ")}z`;
}
