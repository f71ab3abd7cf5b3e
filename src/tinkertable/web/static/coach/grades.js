// How well moves were played: one move's grade, and a player's accuracy.

import { number, t } from "../i18n.js";
import { h } from "../vendor/preact.js";
import { decisionsOf } from "./decisions.js";

/** @import { Review, Verdict } from "#server/api" */

/** @type {NonNullable<Verdict["grade"]>[]} */
const GRADES = ["best", "good", "inaccuracy", "mistake", "blunder"];

/** @param {{grade: Verdict["grade"]}} props */
export function Grade({ grade }) {
  return grade && h("span", { class: "grade", "data-grade": grade }, t(`grade.${grade}`));
}

/** @param {{review: Review, seat: number}} props */
export function Accuracy({ review, seat }) {
  const accuracy = review.accuracy[seat];
  if (accuracy === null) return null;
  const own = [...decisionsOf(review)].filter((verdict) => verdict.seat === seat);
  const rows = GRADES.map((grade) => {
    const count = own.filter((verdict) => verdict.grade === grade).length;
    return h("li", { key: grade }, h(Grade, { grade }), h("b", null, number(count)));
  });
  return h(
    "section",
    { class: "accuracy" },
    h("h2", null, t("review.accuracy", { accuracy: number(Math.round(100 * accuracy)) })),
    h("ul", null, rows),
  );
}
