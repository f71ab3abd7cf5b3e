// The player's progress in each game: their rating, their results, and what their moves cost.

import { loadListing, loadStyle } from "../games.js";
import { language, number, t } from "../i18n.js";
import { catalogue, get } from "../net/api.js";
import { loadPlayer } from "../net/player.js";
import { Chart } from "../player/chart.js";
import { NoPlayer, Panel, PlayerPage, STYLE } from "../player/frame.js";
import { ratingText, uncertaintyText } from "../player/rating.js";
import { openForm } from "../start/form.js";
import { PACES } from "../start/pace.js";
import { botName } from "../table/names.js";
import { Button } from "../ui/controls.js";
import { h } from "../vendor/preact.js";

/** @import { Progress, Tally } from "#server/api" */
/** @import { Listing } from "../games.js" */

const costs = new Intl.NumberFormat(language, { style: "percent", minimumFractionDigits: 1 });

/** @type {import("./types.js").PageLoader} */
export async function load() {
  const [player] = await Promise.all([loadPlayer(), catalogue(), loadStyle(STYLE)]);
  if (!player) return h(PlayerPage, { tab: "profile" }, h(NoPlayer, null));
  const panels = (await get("/app/player/progress")).map(async (progress) =>
    h(GameProgress, { game: await loadListing(progress.game), progress }),
  );
  return h(PlayerPage, { tab: "profile" }, await Promise.all(panels));
}

/** @param {{game: Listing, progress: Progress}} props */
function GameProgress({ game, progress }) {
  const { standing, rated, reviewed, opponents, levels, suggested } = progress;
  const ratings = rated.map(({ finished, rating, deviation }) => ({
    time: finished,
    value: rating ?? 0,
    margin: 2 * (deviation ?? 0),
  }));
  /** @type {[string, number][]} */
  const marks = Object.entries(levels).map(([level, value]) => [t(`level.${level}`), value]);
  const turns = reviewed.map(({ finished, cost }) => ({ time: finished, value: cost ?? 0 }));
  const seats = [{ who: "me" }, { who: suggested ?? "" }];
  const play = () => openForm(game.name, { seats, rated: true, clock: PACES.days });
  const rating = standing
    ? [h("b", null, ratingText(standing.rating)), " ", h("small", null, uncertaintyText(standing))]
    : t("rating.none");
  return h(
    Panel,
    { title: game.title },
    h("p", { class: "rating" }, rating),
    standing && h(Chart, { title: t("rating.chart"), points: ratings, format: ratingText, marks }),
    suggested &&
      h(
        "div",
        { class: "share-more" },
        h("span", null, t("rating.suggested", { level: t(`level.${suggested}`) })),
        h(Button, { icon: "play", class: "primary", onClick: play }, t("rating.play")),
      ),
    opponents.length > 0 && h(Opponents, { game, opponents }),
    turns.length
      ? h(Chart, { title: t("cost.chart"), points: turns, format: costs.format, floor: 0 })
      : h("p", { class: "soft" }, t("cost.none")),
  );
}

/** @param {{game: Listing, opponents: Tally[]}} props */
function Opponents({ game, opponents }) {
  const columns = /** @type {const} */ (["wins", "draws", "losses"]);
  const rows = opponents.map((tally) => {
    const { bot, player } = tally;
    const name = bot ? botName(bot) : tally.name || t(player ? "name.none" : "name.guests");
    const seats = [{ who: "me" }, { who: "friend", player: player ?? undefined, name }];
    const onClick = () => openForm(game.name, { seats });
    const challenge = h(
      Button,
      { icon: "flag", class: "quiet square small", onClick },
      t("challenge", { name }),
    );
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, h("bdi", null, name)),
      columns.map((column) => h("td", null, number(tally[column]))),
      h("td", null, player && challenge),
    );
  });
  const headings = ["opponent", ...columns].map((key) =>
    h("th", { scope: "col" }, t(`tally.${key}`)),
  );
  return h(
    "table",
    null,
    h("thead", null, h("tr", null, headings, h("td", null))),
    h("tbody", null, rows),
  );
}
