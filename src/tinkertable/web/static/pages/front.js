// The front page: one click starts a game, and the games under way are listed.

import { el, fill } from "../dom.js";
import { cover, loadListing } from "../games.js";
import { t } from "../i18n.js";
import { catalogue, get } from "../net/api.js";
import { hostToken } from "../net/tokens.js";
import {
  describeOpponents,
  lastPlan,
  levelChoices,
  levelOf,
  PEOPLE,
  start,
} from "../start/plan.js";
import { recordOpener } from "../start/record.js";
import { GameLists } from "../start/table-list.js";
import { writeStored } from "../storage.js";
import { openRules } from "../table/game-pages.js";
import { button, select } from "../ui/controls.js";
import { openSettings } from "../ui/settings.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";

/** @import { Listing } from "../games.js" */
/** @import { Catalogue } from "../net/types.js" */
/** @import { Screen } from "../routes.js" */

/** @type {Screen} */
export async function show(root, _, signal) {
  const [offered] = await Promise.all([catalogue(), checkHostToken()]);
  const games = await Promise.all(offered.games.map(({ name }) => loadListing(name)));
  const lists = new GameLists(games, signal);
  await attempt(() => lists.refresh());
  const header = el(
    "header",
    null,
    el("img", { class: "logo", src: "/static/art/logo.svg", alt: "" }),
    el("div", null, el("h1", { lang: "en" }, "Tinkertable"), el("p", null, t("front.motto"))),
    recordOpener(games),
    button(t("settings"), openSettings, { icon: "settings", look: "quiet tool" }),
  );
  const boxes = el(
    "div",
    { class: "game-cards" },
    games.map((game) => box(game, offered)),
  );
  // Someone who comes back to a game should not have to scroll past the new ones.
  const returning = lists.mine.querySelector(".my-turn") !== null;
  const main = el(
    "main",
    null,
    returning ? [lists.mine, boxes] : [boxes, lists.mine],
    lists.others,
  );
  fill(root, el("div", { class: "front" }, header, main));
}

/** Forgets a key from another server that once had this address. */
async function checkHostToken() {
  if (hostToken() && !(await get("/app/server", hostToken())).host) writeStored("host", null);
}

/**
 * @param {Listing} game
 * @param {Catalogue} offered
 */
function box(game, offered) {
  const plan = lastPlan(game, offered);
  const play = () => attempt(() => start(game, plan), game.t);
  const setUp = async () => (await import("../start/form.js")).openForm(game.name);
  const playButton = button(t("front.play"), play, { icon: "play", look: "primary large play" });
  const level = levelOf(plan, offered);
  playButton
    .querySelector(".label")
    ?.append(" ", el("small", null, describeOpponents(plan, !!level)));
  /** @param {string} chosen */
  const setLevel = (chosen) => {
    for (const chair of plan.chairs) if (!PEOPLE.includes(chair.who)) chair.who = chosen;
    writeStored(`plan.${game.name}`, plan);
  };
  const levels = level && select(t("level"), levelChoices(offered), level, setLevel);
  return el(
    "section",
    { class: "panel game-card", "aria-label": game.title },
    cover(game, "cover"),
    el(
      "div",
      { class: "game-card-text" },
      el(
        "div",
        { class: "game-card-title" },
        el("h2", null, game.title),
        el("small", null, t("front.players", { min: game.players[0], max: game.players.at(-1) })),
      ),
      el("p", { class: "soft" }, game.t("blurb")),
      el("div", { class: "game-card-play" }, playButton, levels),
      el(
        "div",
        { class: "game-card-more" },
        button(t("front.setUp"), setUp, { icon: "people" }),
        button(t("learn"), urls.learn(game.name), { icon: "learn" }),
        button(t("rules"), () => openRules(game, null), { icon: "book" }),
      ),
    ),
  );
}
