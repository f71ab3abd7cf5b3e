// The small pieces: parts, counts of them, the pawn, and the icons on cards.

import { number } from "../../../i18n.js";
import { classes } from "../../../ui/classes.js";
import { h } from "../../../vendor/preact.js";
import { colourCounts } from "../model/parts.js";
import { layeredSvg } from "./card-art.js";

/** @type {Record<string, string>} */
const SHAPES = {
  R: "M24 5 44 40H4z",
  B: "O24 23 18.5",
  G: "R7 6 34 34 3",
  Y: "M24 3l6.6 12.4 13.9 2.5-9.8 10.2 1.9 14L24 36l-12.6 6.1 1.9-14-9.8-10.2 13.9-2.5z",
  K: "M24 2l17 21-17 21L7 23z",
};

const ICONS = {
  arrow: "d M3 18h20V6l22 18-22 18V30H3z",
  cog: "b G24 24 22|w O24 24 6",
  leads: "d M16 12l20 12-20 12z",
  any: "w O24 24 21|q M17 19q0-8 7.5-8 7 0 7 7 0 4-7.5 8v2M24 36v.1",
  hammer: "t M5 38l21-21 6 6-21 21z|s M17 10l8-7 21 21-9 9z",
  reserve: "w R9 3 30 42 4|f M17 3h14v25l-7-6-7 6z",
  gizmo: "w R7 3 34 42 5|b G24 24 11",
  parts: "t O15 32 12|t O33 32 12|t O24 16 12",
  trigger: "f M29 2 8 28h13l-3 18 22-28H26z",
  lasting: "q M24 24C14 8 3 14 3 24s11 16 21 0 21-10 21 0-11 16-21 0z",
  inventor: "t M5 45q1-17 19-17t19 17z|n O24 16 12",
  lose: "f O24 24 19|w R12 20 24 8 2",
  discount: "v M3 24 17 8h28v32H17z|w R19 20 19 8 2",
  store: "t M3 12h42l-4 30H7z|l M6 22h36M7 32h34",
  barred: "w R9 3 30 42 4|f M17 3h14v25l-7-6-7 6z|q M5 43 43 5",
  most: "b M7 40 3 12l12 10 9-16 9 16 12-10-4 28z",
  colours: "f R3 12 20 28 3|v R14 8 20 28 3|a R25 12 20 28 3",
  tick: "q M10 25l10 10 19-21",
  cross: "q M12 12l24 24M36 12 12 36",
  chevron: "q M11 18l13 13 13-13",
  pawn: "c M9 43q0-7 9-10l2-13h8l2 13q9 3 9 10-15 6-30 0z|c E24 21 9 3|c O24 11 9|j M20 9q1-3 4-3",
};

/**
 * A wooden part. Its first layer is its edge, which the style sheet sets a little lower.
 * @param {string} colour
 */
export function partIcon(colour) {
  return layeredSvg(`e ${SHAPES[colour]}|c ${SHAPES[colour]}`, `gz-part gz-${colour}`);
}

/**
 * A colour's shape, flat, for the colour of a card.
 * @param {string} colour
 */
export function colourIcon(colour) {
  return layeredSvg(`c ${SHAPES[colour]}`, `gz-colour-icon gz-${colour}`);
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return layeredSvg(ICONS[name], `gz-icon gz-icon-${name}`);
}

/**
 * Each colour among some parts, with how many there are.
 * @param {string} parts
 */
export function partCounts(parts) {
  return colourCounts(parts).map(([colour, count]) =>
    h("span", { class: "gz-count" }, number(count), partIcon(colour)),
  );
}

/**
 * A number of points, on a brass badge.
 * @param {number} points
 * @param {string} [plus]
 */
export function pointsBadge(points, plus = "") {
  const text = points < 0 ? signed(points) : plus + number(points);
  return h("span", { class: classes("gz-points", points < 0 && "gz-penalty"), dir: "ltr" }, text);
}

/**
 * A level, as that many strokes.
 * @param {number} level
 */
export function levelIcon(level) {
  const strokes = Array.from({ length: level }, () => h("i", null));
  return h("span", { class: "gz-level" }, strokes);
}

/** @param {number} change */
export function signed(change) {
  return (change < 0 ? "−" : "+") + number(Math.abs(change));
}

/**
 * What a screen reader says of a piece, in place of its icons.
 * @param {string} text
 */
export function hiddenText(text) {
  return h("span", { class: "visually-hidden" }, text);
}
