// The front page: one click starts a game, and the games under way are listed.

import { Caveat, Cover, loadListing } from "../games.js";
import { t } from "../i18n.js";
import { catalogue, get } from "../net/api.js";
import { loadPlayer } from "../net/player.js";
import { renewPush } from "../net/push.js";
import { hostToken } from "../net/tokens.js";
import { fetchTables, useTables, waitsForMe } from "../start/my-tables.js";
import { termsText } from "../start/pace.js";
import {
  describeOpponents,
  describeUploads,
  lastPlan,
  levelChoices,
  levelOf,
  savePlan,
  startGame,
  withLevel,
} from "../start/plan.js";
import { RecordOpener } from "../start/record.js";
import { TableList } from "../start/table-list.js";
import { writeStored } from "../storage.js";
import { openRules } from "../table/game-pages.js";
import { useTitle } from "../ui/alerts.js";
import { Button, Select } from "../ui/controls.js";
import { openSettings } from "../ui/settings.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";

/** @import { Catalogue } from "#server/api" */
/** @import { Listing } from "../games.js" */
/** @import { Tables } from "../start/my-tables.js" */

/** @type {import("./types.js").PageLoader} */
export async function load() {
  const [offered] = await Promise.all([catalogue(), checkHostToken(), attempt(loadPlayer)]);
  renewPush().catch(() => {}); // The next visit tries again.
  const games = await Promise.all(offered.games.map(({ name }) => loadListing(name)));
  /** @type {Tables} */
  const first = { mine: [], others: [], boxes: [], more: false };
  await attempt(async () => Object.assign(first, await fetchTables()));
  return h(FrontPage, { games, offered, first });
}

/** Forgets a token from another server that once had this address. */
async function checkHostToken() {
  if (hostToken() && !(await get("/app/server", hostToken())).host) writeStored("host", null);
}

/** @param {{games: Listing[], offered: Catalogue, first: Tables}} props */
function FrontPage({ games, offered, first }) {
  const { mine, others, boxes, more, refresh, loadMore } = useTables(first);
  useTitle("", mine.some(waitsForMe) ? t("turn.yours") : null);
  const header = h(
    "header",
    null,
    h("img", { class: "logo", src: "/static/art/logo.svg", alt: "" }),
    h("div", null, h("h1", { lang: "en" }, "Tinkertable"), h("p", null, t("front.motto"))),
    h(RecordOpener, { games }),
    h(Button, { icon: "person", class: "quiet tool", href: urls.profile }, t("profile")),
    h(Button, { icon: "settings", class: "quiet tool", onClick: openSettings }, t("settings")),
  );
  const cards = games.map((game) => h(GameCard, { game, offered }));
  const sections = [
    h("div", { class: "game-cards" }, cards),
    h(TableList, {
      title: t("games.mine"),
      tables: mine,
      boxes,
      games,
      refresh,
      loadMore: more ? loadMore : undefined,
    }),
  ];
  // Someone who comes back to a game should not have to scroll past the new ones.
  if (first.mine.some(waitsForMe)) sections.reverse();
  const hosted = h(TableList, { title: t("games.others"), tables: others, games, refresh });
  return h("div", { class: "front" }, header, h("main", null, sections, hosted));
}

/** @param {{game: Listing, offered: Catalogue}} props */
function GameCard({ game, offered }) {
  const [plan, setPlan] = useState(() => lastPlan(game, offered));
  const level = levelOf(plan, offered);
  const play = () => attempt(() => startGame(game, plan), game.t);
  const setUp = async () => (await import("../start/form.js")).openForm(game.name);
  const keepScore = async () => (await import("../box/form.js")).openBoxForm(game.name);
  const analyse = async () => (await import("../analysis/form.js")).openAnalysisForm(game.name);
  /** @param {string} chosen */
  const onChange = (chosen) => {
    setPlan(withLevel(plan, chosen));
    savePlan(game, withLevel(plan, chosen));
  };
  const players = t("front.players", { min: game.players[0], max: game.players.at(-1) });
  const about = [describeOpponents(plan, !!level), termsText(plan), ...describeUploads(game, plan)]
    .filter(Boolean)
    .join(" · ");
  const playLabel = [t("front.play"), " ", h("small", null, about)];
  const workshop = () =>
    h(Button, { icon: "edit", href: urls.workshop(game.name) }, game.t("workshop"));
  const text = [
    h("div", { class: "game-card-title" }, h("h2", null, game.title), h("small", null, players)),
    h("p", { class: "soft" }, game.t("blurb"), " ", h(Caveat, { game })),
    h(
      "div",
      { class: "game-card-play" },
      h(Button, { icon: "play", class: "primary large play", onClick: play }, playLabel),
      level &&
        h(Select, { label: t("level"), choices: levelChoices(offered), value: level, onChange }),
    ),
    h(
      "div",
      { class: "game-card-more" },
      h(Button, { icon: "people", onClick: setUp }, t("front.setUp")),
      h(Button, { icon: "learn", href: urls.learn(game.name) }, t("learn")),
      h(Button, { icon: "book", onClick: () => openRules(game, null) }, t("rules")),
    ),
    h(
      "div",
      { class: "game-card-more" },
      h(Button, { icon: "box", onClick: keepScore }, game.t("box")),
      h(Button, { icon: "branch", onClick: analyse }, t("analysis")),
    ),
    h(
      "div",
      { class: "game-card-more" },
      game.puzzles &&
        h(Button, { icon: "puzzle", href: urls.puzzles(game.name, "daily") }, t("puzzles")),
      game.workshop && workshop(),
    ),
  ];
  return h(
    "section",
    { class: "panel game-card", "aria-label": game.title },
    h(Cover, { game, class: "cover" }),
    h("div", { class: "game-card-text" }, text),
  );
}
