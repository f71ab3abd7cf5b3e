// The graph of a review. A slider lies over it unseen, so that it can be dragged and has keys.

import { el, fill, set, svg } from "../dom.js";
import { list, t } from "../i18n.js";
import { formatValue } from "./format.js";

const HEIGHT = 100;

export class Graph {
  #drawing = el("div", { class: "graph-lines", "aria-hidden": true });
  #legend = el("p", { class: "graph-legend" });
  #cursor = el("div", { class: "graph-cursor", "aria-hidden": true });
  /** @type {number[]} the followed seat's, as far as they are known */
  #values = [];
  #at = 0;
  #top = 1;

  /**
   * @param {string[]} names
   * @param {number} moves
   * @param {(moves: number) => void} onScrub
   */
  constructor(names, moves, onScrub) {
    this.names = names;
    this.moves = moves;
    this.alone = names.length === 1;
    this.slider = el("input", {
      type: "range",
      max: moves,
      value: 0,
      "aria-label": t("replay.slider"),
      oninput: () => onScrub(this.slider.valueAsNumber),
    });
    const plot = el("div", { class: "graph-plot", dir: "ltr" }, this.#drawing, this.#cursor);
    plot.append(this.slider);
    this.element = el("div", { class: "graph" }, this.#legend, plot);
  }

  /**
   * @param {number[][]} curve
   * @param {number} seat the one to follow
   * @param {number[]} marked the numbers of moves to point out, the worst first
   */
  draw(curve, seat, marked) {
    this.#values = curve.map((point) => point[seat]);
    this.#top = this.alone ? Math.max(1, Math.ceil(1.15 * Math.max(...this.#values))) : 1;
    const [own, ...rivals] = teamsIn(curve, seat);
    // One rival's line would only mirror the followed one.
    const others = rivals.length > 1 ? rivals : [];
    const line = this.#path(this.#values);
    const width = Math.max(this.moves, 1);
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${width} ${HEIGHT}`, preserveAspectRatio: "none" },
      svg("path", { class: "graph-area", d: `${line}V${HEIGHT}H0z` }),
      svg("path", { class: "graph-half", d: `M0 ${HEIGHT / 2}H${width}` }),
      others.map(([other], at) =>
        svg("path", { class: `graph-line rival-${at}`, d: this.#path(curve.map((p) => p[other])) }),
      ),
      svg("path", { class: "graph-line", d: line }),
    );
    const dots = marked.map((move) => el("i", { class: "graph-dot", style: this.#spot(move - 1) }));
    const half = el("span", { class: "graph-scale" }, formatValue(this.#top / 2, this.alone));
    fill(this.#drawing, picture, half, dots);
    /** @type {(seats: number[], look: string) => HTMLElement} */
    const key = (seats, look) =>
      el("span", { class: ["graph-key", look] }, list(seats.map((each) => this.names[each])));
    fill(
      this.#legend,
      el("b", null, t(this.alone ? "coach.score" : "coach.chance")),
      key(own, ""),
      others.map((seats, at) => key(seats, `rival-${at}`)),
    );
    this.point(this.#at);
  }

  /** @param {number} moves */
  point(moves) {
    this.#at = this.slider.valueAsNumber = moves;
    const value = moves < this.#values.length ? formatValue(this.#values[moves], this.alone) : "";
    const where = t("review.after", { move: moves, total: this.moves });
    set(this.slider, { "aria-valuetext": `${where} ${value}`.trim() });
    const late = moves > 0.85 * this.moves;
    set(this.#cursor, { class: ["graph-cursor", late && "late"], style: this.#spot(moves) });
    fill(this.#cursor, value && [el("i"), el("b", null, value)]);
  }

  /** @param {number[]} values */
  #path(values) {
    const points = values.map((value, at) => `${at} ${HEIGHT * (1 - value / this.#top)}`);
    return `M${points.join("L")}`;
  }

  /** @param {number} moves */
  #spot(moves) {
    return {
      "--x": `${(100 * moves) / Math.max(this.moves, 1)}%`,
      "--y": `${100 * (1 - (this.#values[moves] ?? 0) / this.#top)}%`,
    };
  }
}

/**
 * Groups the seats that share one line, as partners do. The followed seat's group comes first.
 * @param {number[][]} curve
 * @param {number} seat
 */
function teamsIn(curve, seat) {
  /** @type {Map<string, number[]>} */
  const sides = new Map();
  for (const each of new Set([seat, ...curve[0].keys()])) {
    const line = curve.map((point) => point[each]).join();
    sides.set(line, [...(sides.get(line) ?? []), each]);
  }
  return [...sides.values()];
}
