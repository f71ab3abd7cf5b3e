// The server's ladder of those who choose to be on it, with the levels as landmarks.

import { loadListing, loadStyle } from "../games.js";
import { number, t } from "../i18n.js";
import { catalogue, get } from "../net/api.js";
import { changePlayer, loadPlayer, me } from "../net/player.js";
import { Panel, PlayerPage, STYLE } from "../player/frame.js";
import { ratingText, uncertaintyText } from "../player/rating.js";
import { botName } from "../table/names.js";
import { Setting, Toggle } from "../ui/controls.js";
import { useStore } from "../ui/store.js";
import { attempt } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";

/** @import { Ladder } from "#server/api" */

/** @type {import("./types.js").PageLoader} */
export async function load() {
  const [first] = await Promise.all([
    get("/app/ladders"),
    loadPlayer(),
    catalogue(),
    loadStyle(STYLE),
  ]);
  const games = await Promise.all(first.map(({ game }) => loadListing(game)));
  return h(LadderPage, { first, titles: games.map(({ title }) => title) });
}

/** @param {{first: Ladder[], titles: string[]}} props */
function LadderPage({ first, titles }) {
  const [ladders, setLadders] = useState(first);
  const { player } = useStore(me);
  /** @param {boolean} on_ladder */
  const onChange = (on_ladder) =>
    attempt(async () => {
      await changePlayer({ on_ladder });
      setLadders(await get("/app/ladders"));
    });
  const label = t("ladder.join");
  const joining =
    player &&
    h(
      Setting,
      { name: label, help: t("ladder.help") },
      h(Toggle, { label, checked: player.on_ladder, onChange }),
    );
  return h(
    PlayerPage,
    { tab: "ladder" },
    joining && h("div", { class: "panel whole-row" }, joining),
    ladders.map((ladder, at) => h(Panel, { title: titles[at] }, h(Rungs, { ladder }))),
  );
}

/** @param {{ladder: Ladder}} props */
function Rungs({ ladder: { players, levels } }) {
  const people = players.map(({ name, own, standing }, at) => ({
    place: standing.provisional ? "?" : number(at + 1),
    name: name || t("name.none"),
    detail: uncertaintyText(standing),
    style: own ? "own" : null,
    ...standing,
  }));
  const bots = Object.entries(levels).map(([level, rating]) => ({
    ...{ place: "", name: botName(level), detail: "", style: "level" },
    ...{ rating, provisional: false },
  }));
  const rows = [...people, ...bots]
    .sort((a, b) => +a.provisional - +b.provisional || b.rating - a.rating)
    .map(({ place, name, detail, style, rating }) =>
      h(
        "tr",
        { class: style },
        h("td", null, place),
        h("th", { scope: "row" }, h("bdi", null, name), h("small", null, detail)),
        h("td", null, ratingText(rating)),
      ),
    );
  return h("table", { class: "rungs" }, h("tbody", null, rows));
}
