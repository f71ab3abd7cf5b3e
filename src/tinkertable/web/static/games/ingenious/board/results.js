// The end of the game: why it ended, who came where, and which marker settled it.

import { number } from "../../../i18n.js";
import { dropoutText } from "../../../table/names.js";
import { h } from "../../../vendor/preact.js";
import { firstDifference, rankedTeams } from "../model/teams.js";
import { shapeIcon } from "../pieces/tile.js";
import { endingText } from "../text/describe.js";

/** @import { Translate } from "../../../types.js" */
/** @import { RankedTeam } from "../model/teams.js" */
/** @import { Scene } from "./scene.js" */

/** @param {{scene: Scene}} props */
export function Results({ scene: { frame, t } }) {
  const teams = rankedTeams(frame);
  const rows = teams.map((team, at) => {
    const neighbours = [teams[at - 1], teams[at + 1]].filter(Boolean);
    const steps = neighbours.length ? neighbours.map((each) => firstDifference(team, each)) : [0];
    return h(ResultRow, { team, deciding: frame.result ? [] : steps, ranked: !!frame.ranks, t });
  });
  return h(
    "section",
    { class: "ing-results panel", "aria-labelledby": "ing-results-title" },
    h("h2", { id: "ing-results-title" }, t("end.title")),
    h("p", { class: "soft" }, frame.result ? dropoutText(frame) : endingText(frame, t)),
    h("table", null, h("tbody", null, rows)),
  );
}

/** @param {{team: RankedTeam, deciding: number[], ranked: boolean, t: Translate}} props */
function ResultRow({ team, deciding, ranked, t }) {
  const cells = team.rankKey.map(({ colour, value }, at) =>
    h(
      "td",
      { class: deciding.includes(at) ? "deciding" : null },
      h(
        "span",
        { class: "ing-step" },
        colour ? shapeIcon(colour) : h("span", { "aria-hidden": true }, "Σ"),
        h("span", { class: "visually-hidden" }, t(colour ? `symbol.${colour}` : "scores.total")),
        number(value),
      ),
      deciding.includes(at) && h("span", { class: "visually-hidden" }, t("scores.deciding")),
    ),
  );
  return h(
    "tr",
    { class: ranked && team.rank === 1 ? "first" : null },
    h("td", null, ranked && h("span", { class: "ing-rank" }, number(team.rank))),
    h("th", { scope: "row" }, h("bdi", null, team.name)),
    cells,
  );
}
