// The front page: one click starts a game, and the games under way are listed.

import { el, fill } from "../dom.js";
import { cover, loadListing } from "../games.js";
import { t } from "../i18n.js";
import { catalogue, get } from "../net/api.js";
import { hostKey } from "../net/tokens.js";
import { to } from "../routes.js";
import { describeCompany, lastPlan, levelChoices, levelOf, PEOPLE, start } from "../start/plan.js";
import { recordOpener } from "../start/record.js";
import { GameLists } from "../start/table-list.js";
import { remember } from "../storage.js";
import { openRules } from "../table/game-pages.js";
import { button, select } from "../ui/controls.js";
import { openSettings } from "../ui/settings.js";
import { attempt } from "../ui/toasts.js";

/** @import { Listing } from "../games.js" */
/** @import { Catalogue } from "../net/types.js" */
/** @import { Screen } from "../routes.js" */

/** @type {Screen} */
export async function show(root, _, signal) {
  const [offered] = await Promise.all([catalogue(), checkHostKey()]);
  const games = await Promise.all(offered.games.map(({ name }) => loadListing(name)));
  const lists = new GameLists(games, signal);
  await attempt(() => lists.refresh());
  const header = el(
    "header",
    null,
    el("img", { class: "mark", src: "/static/art/logo.svg", alt: "" }),
    el("div", null, el("h1", { lang: "en" }, "Tinkertable"), el("p", null, t("front.motto"))),
    recordOpener(games),
    button(t("settings"), openSettings, { icon: "settings", look: "quiet tool" }),
  );
  const boxes = el(
    "div",
    { class: "boxes" },
    games.map((game) => box(game, offered)),
  );
  // Someone who comes back to a game should not have to scroll past the new ones.
  const returning = lists.mine.querySelector(".due") !== null;
  const main = el(
    "main",
    null,
    returning ? [lists.mine, boxes] : [boxes, lists.mine],
    lists.others,
  );
  fill(root, el("div", { class: "front" }, header, main));
}

/** Forgets a key from another server that once had this address. */
async function checkHostKey() {
  if (hostKey() && !(await get("/app/server", hostKey())).host) remember("host", null);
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
    ?.append(" ", el("small", null, describeCompany(plan, !!level)));
  /** @param {string} chosen */
  const setLevel = (chosen) => {
    for (const chair of plan.chairs) if (!PEOPLE.includes(chair.who)) chair.who = chosen;
    remember(`plan.${game.name}`, plan);
  };
  const levels = level && select(t("level"), levelChoices(offered), level, setLevel);
  return el(
    "section",
    { class: "panel box", "aria-label": game.title },
    cover(game, "cover"),
    el(
      "div",
      { class: "box-text" },
      el(
        "div",
        { class: "box-title" },
        el("h2", null, game.title),
        el(
          "small",
          null,
          t("front.players", { least: game.players[0], most: game.players.at(-1) }),
        ),
      ),
      el("p", { class: "soft" }, game.t("blurb")),
      el("div", { class: "box-play" }, playButton, levels),
      el(
        "div",
        { class: "box-more" },
        button(t("front.setUp"), setUp, { icon: "people" }),
        button(t("learn"), to.learn(game.name), { icon: "learn" }),
        button(t("rules"), () => openRules(game, null), { icon: "book" }),
      ),
    ),
  );
}
