// The end of the game: how each score adds up.

import { direction, number } from "../../../i18n.js";
import { h } from "../../../vendor/preact.js";
import { colourClass } from "../pieces/card.js";
import { cardArt } from "../pieces/card-art.js";
import { pointsBadge, signed } from "../pieces/icons.js";
import { cardName } from "../text/describe.js";

/** @import { Frame, Scene, SeatProps } from "../types.js" */

const LEVELS = [1, 2, 3];

/** @type {(frame: Frame) => boolean} */
const anyScored = ({ position }) => position.players.some(({ scored }) => scored > 0);

/** @param {{scene: Scene}} props */
export function Results({ scene }) {
  const { frame, t } = scene;
  const ranks = frame.ranks ?? frame.scores.map(() => 0); // Nobody ranks in an aborted game.
  const seats = [...ranks.keys()].sort((one, other) => ranks[one] - ranks[other]);
  const headings = [
    ...LEVELS.map((level) => t("results.level", { level })),
    ...(anyScored(frame) ? [t("results.scored")] : []),
    t("results.bonuses"),
    t("results.total"),
  ].map((title) => h("th", { scope: "col" }, title));
  const rows = seats.map((seat) => h(ResultRows, { scene, seat, rank: ranks[seat] }));
  const tied = !frame.result && new Set(frame.scores).size < frame.scores.length;
  const id = "gz-results-title";
  return h(
    "section",
    { class: "gz-results panel", dir: direction, tabIndex: 0, "aria-labelledby": id },
    h("h2", { id }, t("results.title")),
    h("table", null, h("thead", null, h("tr", null, h("td", null), headings)), rows),
    tied && h("p", { class: "soft" }, t("results.ties")),
  );
}

/** @param {SeatProps & {rank: number}} props */
function ResultRows({ scene: { frame }, seat, rank }) {
  const { cards } = frame.components;
  const { machine, bonuses, scored } = frame.position.players[seat];
  const levels = LEVELS.map((level) => {
    const count = machine.filter((id) => cards[id].level === level).length;
    const product = h("small", { dir: "ltr" }, `${number(count)} × ${number(level)}`);
    return h("td", null, h("b", null, number(count * level)), product);
  });
  const earned = Object.entries(bonuses).filter(([, points]) => points !== 0);
  const sources = earned.map(([id, points]) =>
    h(
      "li",
      { class: colourClass(cards[id]), "data-card": id },
      cardArt(cards[id]),
      h("bdi", null, cardName(cards[id])),
      h("b", { dir: "ltr" }, signed(points)),
    ),
  );
  const name = h("bdi", null, frame.names[seat]);
  return h(
    "tbody",
    { class: rank === 1 ? "gz-winner" : null, "data-result": seat },
    h(
      "tr",
      null,
      h("th", { scope: "row" }, rank > 0 && h("span", { class: "gz-rank" }, number(rank)), name),
      levels,
      anyScored(frame) && h("td", null, h("b", null, number(scored))),
      h("td", null, h("b", null, number(earned.reduce((sum, [, points]) => sum + points, 0)))),
      h("td", { class: "gz-total" }, pointsBadge(frame.scores[seat])),
    ),
    sources.length > 0 &&
      h("tr", null, h("td", { colSpan: anyScored(frame) ? 7 : 6 }, h("ul", null, sources))),
  );
}
