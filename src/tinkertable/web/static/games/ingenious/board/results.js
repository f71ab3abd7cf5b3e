// The end of the game: why it ended, who came where, and which marker settled it.

import { el } from "../../../dom.js";
import { list, number } from "../../../i18n.js";
import { teamsOf } from "../model/teams.js";
import { COLOURS, shapeIcon } from "../pieces/tile.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Team } from "../model/teams.js" */
/** @import { Frame } from "../types.js" */

/**
 * A side with its numbers in the order in which they are compared. A total has no colour.
 * @typedef {Team & {rank: number, steps: {colour: string | null, value: number}[]}} Row
 */

/**
 * @param {Frame} frame
 * @param {Translate} t
 */
export function results(frame, t) {
  const winner = String(frame.options.winner);
  const rows = teamsOf(frame)
    .map((side) => ({ ...side, rank: frame.ranks?.[side.team] ?? 1, steps: rankKey(side, winner) }))
    .sort((one, other) => one.rank - other.rank);
  return el(
    "section",
    { class: "ing-results panel", "aria-labelledby": "ing-results-title" },
    el("h2", { id: "ing-results-title" }, t("end.title")),
    el(
      "p",
      { class: "soft" },
      t(`end.${endReason(frame, rows[0])}`),
      " ",
      summaryText(rows, winner, t),
    ),
    el(
      "table",
      null,
      el(
        "tbody",
        null,
        rows.map((row) => tableRow(row, rows, t)),
      ),
    ),
  );
}

/**
 * @param {Team} side
 * @param {string} winner
 */
function rankKey({ markers, score }, winner) {
  const sign = winner === "highest" ? -1 : 1;
  const steps = COLOURS.map((colour) => ({ colour, value: markers[colour] }));
  steps.sort((one, other) => sign * (one.value - other.value));
  return winner === "total" ? [{ colour: null, value: score }, ...steps] : steps;
}

/**
 * @param {Frame} frame
 * @param {Row} first
 */
function endReason({ log, position }, { markers }) {
  if (log.at(-1)?.move === "pass") return "passes";
  return Object.values(markers).every((marker) => marker === position.track) ? "outright" : "full";
}

/**
 * Finds the first number in which two sides differ, or gives -1.
 * @param {Row} one
 * @param {Row} other
 */
function firstDifference(one, other) {
  return one.steps.findIndex(({ value }, at) => value !== other.steps[at].value);
}

/**
 * @param {Row[]} rows
 * @param {string} winner
 * @param {Translate} t
 */
function summaryText(rows, winner, t) {
  const [first, second] = rows;
  if (!second) return t(`end.solo.${winner}`, { score: first.score });
  const at = firstDifference(first, second);
  if (at < 0) {
    return t("end.shared", {
      names: list(rows.flatMap((row) => (row.rank === 1 ? row.name : []))),
    });
  }
  const values = { best: first.steps[at].value, next: second.steps[at].value };
  if (at === 0) return t(`end.${winner}`, values);
  const place = winner === "total" ? at : at + 1;
  const marker = t(`end.marker.${winner === "highest" ? "highest" : "lowest"}.${place}`);
  return t("end.tie_break", { score: first.score, marker, ...values });
}

/**
 * @param {Row} row
 * @param {Row[]} rows
 * @param {Translate} t
 */
function tableRow(row, rows, t) {
  const at = rows.indexOf(row);
  const neighbours = [rows[at - 1], rows[at + 1]].filter(Boolean);
  const deciding = neighbours.length ? neighbours.map((other) => firstDifference(row, other)) : [0];
  const cells = row.steps.map(({ colour, value }, step) =>
    el(
      "td",
      { class: deciding.includes(step) && "deciding" },
      el(
        "span",
        { class: "ing-step" },
        colour ? shapeIcon(colour) : el("span", { "aria-hidden": true }, "Σ"),
        el("span", { class: "visually-hidden" }, t(colour ? `symbol.${colour}` : "scores.total")),
        number(value),
      ),
      deciding.includes(step) && el("span", { class: "visually-hidden" }, t("scores.deciding")),
    ),
  );
  return el(
    "tr",
    { class: row.rank === 1 && "first" },
    el("td", null, el("span", { class: "ing-rank" }, number(row.rank))),
    el("th", { scope: "row" }, el("bdi", null, row.name)),
    cells,
  );
}
