// A figure over time, drawn game by game.

import { t } from "../i18n.js";
import { dateText } from "../ui/time.js";
import { h } from "../vendor/preact.js";

const SIZE = 100;
const NAME_HEIGHT = 12;

/** @typedef {{time: number, value: number, margin?: number}} Point */

/**
 * @param {object} props
 * @param {string} props.title
 * @param {Point[]} props.points the oldest first; a margin is drawn as a band
 * @param {(value: number) => string} props.format
 * @param {number} [props.floor] the value at the foot, if it is not to follow the points
 * @param {[string, number][]} [props.marks] lines to compare with, the lowest first
 */
export function Chart({ title, points, format, floor, marks = [] }) {
  const values = points.map(({ value }) => value);
  const [first, last] = [points[0], points[points.length - 1]];
  const padding = last.margin ?? Math.max(...values) / 10;
  const low = floor ?? Math.min(...values) - padding;
  const high = Math.max(Math.max(...values) + padding, low + Number.EPSILON);
  const shown = points.length > 1 ? points : [first, first];
  /** @param {number} value */
  const y = (value) => (SIZE * (high - value)) / (high - low);
  /** @param {number} side */
  const edge = (side) =>
    shown.map(
      ({ value, margin = 0 }, at) =>
        `${(SIZE * at) / (shown.length - 1)} ${y(value + side * margin)}`,
    );
  // A mark needs room for its name, which is written above it.
  const inRange = marks.filter(([, value], at) => {
    const above = at + 1 < marks.length ? Math.max(y(marks[at + 1][1]), 0) : 0;
    return y(value) - above > NAME_HEIGHT && y(value) < SIZE;
  });
  const ends = { first: format(first.value), last: format(last.value), count: points.length };
  const image = { role: "img", "aria-label": `${title}. ${t("chart.spoken", ends)}` };
  const plot = h(
    "svg",
    { ...image, viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none" },
    h("path", { class: "chart-band", d: `M${[...edge(1), ...edge(-1).reverse()].join("L")}z` }),
    inRange.map(([, value]) => h("path", { class: "chart-mark", d: `M0 ${y(value)}H${SIZE}` })),
    h("path", { class: "chart-line", d: `M${edge(0).join("L")}` }),
  );
  const labels = inRange.map(([name, value]) =>
    h("small", { style: { top: `${y(value)}%` } }, name),
  );
  /** @type {(...texts: string[]) => any} */
  const small = (...texts) => texts.map((text) => h("small", null, h("bdi", null, text)));
  return h(
    "figure",
    { class: "chart" },
    h("figcaption", null, title),
    h(
      "div",
      { class: "chart-grid", dir: "ltr" },
      h("div", { class: "chart-scale" }, small(format(high), format(low))),
      h("div", { class: "chart-plot" }, plot, labels),
      h("div", { class: "chart-dates" }, small(dateText(first.time), dateText(last.time))),
    ),
  );
}
