// The end of the game: how each score adds up.

import { el } from "../../../dom.js";
import { direction, number } from "../../../i18n.js";
import { colourClass } from "../pieces/card.js";
import { cardArt } from "../pieces/card-art.js";
import { pointsBadge, signed } from "../pieces/icons.js";
import { cardName } from "../text/describe.js";

/** @import { Scene } from "../types.js" */

const LEVELS = [1, 2, 3];

/** @param {Scene} scene */
export function results(scene) {
  const { frame, t } = scene;
  const ranks = frame.ranks ?? [];
  const seats = [...ranks.keys()].sort((one, other) => ranks[one] - ranks[other]);
  const titles = [
    ...LEVELS.map((level) => t("results.level", { level })),
    t("results.bonuses"),
    t("results.total"),
  ];
  const tied = new Set(frame.scores).size < frame.scores.length;
  return el(
    "section",
    {
      class: "gz-results panel",
      dir: direction,
      tabindex: 0,
      "aria-labelledby": "gz-results-title",
      "data-key": "results",
    },
    el("h2", { id: "gz-results-title" }, t("results.title")),
    el(
      "table",
      null,
      el(
        "thead",
        null,
        el(
          "tr",
          null,
          el("td"),
          titles.map((title) => el("th", { scope: "col" }, title)),
        ),
      ),
      seats.map((seat) => sum(scene, seat, ranks[seat])),
    ),
    tied && el("p", { class: "soft" }, t("results.ties")),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {number} rank
 */
function sum({ frame }, seat, rank) {
  const { cards } = frame.components;
  const { machine, bonuses } = frame.position.players[seat];
  const levels = LEVELS.map((level) => {
    const count = machine.filter((id) => cards[id].level === level).length;
    return el(
      "td",
      null,
      el("b", null, number(count * level)),
      el("small", { dir: "ltr" }, `${number(count)} × ${number(level)}`),
    );
  });
  const earned = Object.entries(bonuses).filter(([, points]) => points > 0);
  const sources = earned.map(([id, points]) =>
    el(
      "li",
      { class: colourClass(cards[id]), "data-card": id },
      cardArt(cards[id]),
      el("bdi", null, cardName(cards[id])),
      el("b", { dir: "ltr" }, signed(points)),
    ),
  );
  return el(
    "tbody",
    { class: rank === 1 && "gz-winner", "data-result": seat },
    el(
      "tr",
      null,
      el(
        "th",
        { scope: "row" },
        el("span", { class: "gz-rank" }, number(rank)),
        el("bdi", null, frame.names[seat]),
      ),
      levels,
      el("td", null, el("b", null, number(earned.reduce((all, [, points]) => all + points, 0)))),
      el("td", { class: "gz-total" }, pointsBadge(frame.scores[seat])),
    ),
    sources.length > 0 && el("tr", null, el("td", { colspan: 6 }, el("ul", null, sources))),
  );
}
