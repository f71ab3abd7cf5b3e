// The graph of a review. An invisible slider lies over it, so that it can be dragged and has keys.

import { list, t } from "../i18n.js";
import { StepButton } from "../replay/stepping.js";
import { classes } from "../ui/classes.js";
import { h } from "../vendor/preact.js";
import { formatValue } from "./format.js";

const HEIGHT = 100;

/**
 * @param {object} props
 * @param {string[]} props.names
 * @param {number} props.total the game's moves
 * @param {number[][]} props.curve as far as it is known
 * @param {number} props.seat the one to follow
 * @param {number[]} props.marked the numbers of moves to point out
 * @param {number} props.at the moves before the cursor
 * @param {number} props.judged the moves on the board, which follows the cursor as frames come
 * @param {(moves: number) => void} props.onScrub
 */
export function Graph({ names, total, curve, seat, marked, at, judged, onScrub }) {
  const [alone, width, known] = [names.length === 1, Math.max(total, 1), curve.length > 0];
  const values = curve.map((point) => point[seat]);
  const top = alone ? Math.max(1, Math.ceil(1.15 * Math.max(...values))) : 1;
  const [own, ...rivals] = known ? teamsIn(curve, seat) : [[]];
  // One rival's line would only mirror the followed one.
  const others = rivals.length > 1 ? rivals : [];
  /** @param {number} of a seat */
  const path = (of) =>
    `M${curve.map((point, x) => `${x} ${HEIGHT * (1 - point[of] / top)}`).join("L")}`;
  /** @param {number} moves */
  const place = (moves) => ({
    "--x": `${(100 * moves) / width}%`,
    "--y": `${100 * (1 - (values[moves] ?? 0) / top)}%`,
  });
  /** @type {(seats: number[], style?: string) => unknown} */
  const key = (seats, style) =>
    h("span", { class: classes("graph-key", style) }, list(seats.map((each) => names[each])));
  const legend = known && [
    h("b", null, t(alone ? "coach.score" : "coach.chance")),
    key(own),
    others.map((seats, index) => key(seats, `rival-${index}`)),
  ];
  const lines = known && [
    h(
      "svg",
      { viewBox: `0 0 ${width} ${HEIGHT}`, preserveAspectRatio: "none" },
      h("path", { class: "graph-area", d: `${path(seat)}V${HEIGHT}H0z` }),
      h("path", { class: "graph-half", d: `M0 ${HEIGHT / 2}H${width}` }),
      others.map(([of], index) => h("path", { class: `graph-line rival-${index}`, d: path(of) })),
      h("path", { class: "graph-line", d: path(seat) }),
    ),
    h("span", { class: "graph-scale" }, formatValue(top / 2, alone)),
    marked.map((move) => h("i", { class: "graph-dot", style: place(move - 1) })),
  ];
  const value = at < values.length ? formatValue(values[at], alone) : "";
  const cursor = { class: classes("graph-cursor", at > 0.85 * total && "late"), style: place(at) };
  const plot = h(
    "div",
    { class: "graph-plot", dir: "ltr" },
    h("div", { class: "graph-lines", "aria-hidden": true }, lines),
    h("div", { ...cursor, "aria-hidden": true }, value && [h("i", null), h("b", null, value)]),
    h("input", {
      type: "range",
      max: total,
      value: at,
      "aria-label": t("replay.slider"),
      "aria-valuetext": `${t("review.after", { move: at, total })} ${value}`.trim(),
      onInput: (event) => onScrub(event.currentTarget.valueAsNumber),
    }),
  );
  const where = judged < total ? t("replay.counter", { move: judged + 1, total }) : t("review.end");
  /** @param {number} step */
  const onStep = (step) => onScrub(at + step);
  const steps = [h(StepButton, { to: "back", onStep }), h(StepButton, { to: "forward", onStep })];
  const buttons = h("div", { class: "step-buttons", dir: "ltr" }, steps);
  return h(
    "div",
    { class: "timeline panel" },
    h("div", { class: "graph" }, h("p", { class: "graph-legend" }, legend), plot),
    h("div", { class: "stepper" }, buttons, h("span", { class: "counter" }, where)),
  );
}

/**
 * Groups the seats that share one line, as partners do. The followed seat's group comes first.
 * @param {number[][]} curve
 * @param {number} seat
 */
export function teamsIn(curve, seat) {
  /** @type {Map<string, number[]>} */
  const teams = new Map();
  for (const each of new Set([seat, ...curve[0].keys()])) {
    const line = curve.map((point) => point[each]).join();
    teams.set(line, [...(teams.get(line) ?? []), each]);
  }
  return [...teams.values()];
}
