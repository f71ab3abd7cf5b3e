// The lists of tables on the front page: mine, with those that wait for me first, and the host's.

import { deleteBox, fetchBoxes } from "../box/known.js";
import { Cover } from "../games.js";
import { language, list, t } from "../i18n.js";
import { get, post } from "../net/api.js";
import { AppError } from "../net/errors.js";
import { copyTokens, forgetTable, hostToken, knownTables, ownerToken } from "../net/tokens.js";
import { deleteTable } from "../table/actions.js";
import { namesInBox, namesOf, resultText } from "../table/names.js";
import { heldSeats, isFree } from "../table/seats.js";
import { classes } from "../ui/classes.js";
import { Button } from "../ui/controls.js";
import { askToConfirm } from "../ui/dialog.js";
import { useKeepFocus } from "../ui/focus.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect, useState } from "../vendor/preact-hooks.js";

/** @import { BoxSummary, Summary } from "#server/api" */
/** @import { Listing } from "../games.js" */

/** @typedef {{mine: Summary[], others: Summary[], boxes: BoxSummary[]}} Tables */

const MAX_TABLES = 200;
const SHOWN_AT_FIRST = 6;
const REFRESH_MS = 10000;

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["month", 30 * 86400],
  ["week", 7 * 86400],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** @returns {Promise<Tables>} */
export async function fetchTables() {
  const known = knownTables();
  const tables = known.slice(-MAX_TABLES);
  /** @type {[Summary[], Summary[], BoxSummary[]]} */
  const [mine, all, boxes] = await Promise.all([
    tables.length ? post("/app/summaries", { tables }) : [],
    hostToken() ? get("/app/tables", hostToken()) : [],
    fetchBoxes(),
  ]);
  for (const { id, rematch } of mine) if (rematch) copyTokens(id, rematch);
  if (knownTables().length > known.length) return fetchTables();
  return { mine, boxes, others: all.filter(({ id }) => !mine.some((table) => table.id === id)) };
}

/** @param {Tables} first */
export function useTables(first) {
  const [tables, setTables] = useState(first);
  const refresh = async () => setTables(await fetchTables());
  useLayoutEffect(() => {
    // A list that cannot be refreshed stays as it was.
    const poll = () => refresh().catch(() => {});
    const timer = setInterval(poll, REFRESH_MS);
    document.addEventListener("visibilitychange", poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", poll);
    };
  }, []);
  return { ...tables, refresh };
}

/** @param {{title: string, tables: Summary[], boxes?: BoxSummary[], games: Listing[], refresh: () => Promise<void>}} props */
export function TableList({ title, tables, boxes = [], games, refresh }) {
  const [expanded, setExpanded] = useState(false);
  /** @param {Summary | BoxSummary} each */
  const urgency = (each) => {
    if ("standing" in each) return each.standing?.over ? 2 : 1;
    return waitsForMe(each) ? 0 : each.over ? 2 : 1;
  };
  const all = [...tables, ...boxes].sort(
    (a, b) => urgency(a) - urgency(b) || b.changed - a.changed,
  );
  const rows = (expanded ? all : all.slice(0, SHOWN_AT_FIRST)).map((each) => {
    const [key, game] = [each.id, games.find(({ name }) => name === each.game)];
    if ("standing" in each) return h(BoxRow, { key, game, box: each, refresh });
    if (each.damaged) return h(DamagedRow, { key, game, table: each, refresh });
    return game && h(TableRow, { key, game, table: each, refresh });
  });
  return h(
    "section",
    { ref: useKeepFocus(), class: "table-list", hidden: !all.length },
    h("h2", null, title),
    h("ul", null, rows),
    rows.length < all.length &&
      h(Button, { onClick: () => setExpanded(true) }, t("games.all", { count: all.length })),
  );
}

/** @param {{game?: Listing, box: BoxSummary, refresh: () => Promise<void>}} props */
function BoxRow({ game, box: { id, standing, changed, game: name }, refresh }) {
  const names = namesInBox(standing?.names ?? []);
  const playing = game ? game.t("box.status") : "";
  const status = standing?.over ? resultText(standing, names, []) : playing;
  const about = [
    h("b", null, game?.title ?? name),
    h("span", null, list(names)),
    h(
      "small",
      null,
      h("strong", null, standing ? status : t("games.damaged")),
      " · ",
      timeAgo(changed),
    ),
  ];
  const onClick = async () => (await deleteBox(id)) && refresh();
  const cover = game && h(Cover, { game, class: "thumb" });
  return h(
    "li",
    { class: "panel" },
    h("a", { href: urls.box(id) }, cover, h("span", { class: "about" }, about)),
    h(Button, { icon: "trash", class: "quiet square small", onClick }, t("box.delete")),
  );
}

/** @param {{game: Listing, table: Summary, refresh: () => Promise<void>}} props */
function TableRow({ game, table, refresh }) {
  const [{ id, seats }, names, mine] = [table, namesOf(table.seats), heldSeats(table)];
  const others = names.filter((_, seat) => !mine.includes(seat) && !isFree(seats[seat]));
  const players =
    mine.length === 1 && others.length
      ? t("plan.with", { names: list(others) })
      : list(names.filter((_, seat) => !isFree(seats[seat])));
  const about = [
    h("b", null, game.title),
    h("span", null, players),
    h("small", null, h("strong", null, statusText(table)), " · ", timeAgo(table.changed)),
  ];
  const onClick = async () => {
    if (ownerToken(id)) await deleteTable(id);
    else await offerToForget(id);
    await refresh();
  };
  const cover = h(Cover, { game, class: "thumb" });
  const remove = t(ownerToken(id) ? "delete.menu" : "forget");
  return h(
    "li",
    { class: classes("panel", waitsForMe(table) && "my-turn") },
    h("a", { href: urls.table(id) }, cover, h("span", { class: "about" }, about)),
    h(Button, { icon: "trash", class: "quiet square small", onClick }, remove),
  );
}

/** @param {{game?: Listing, table: Summary, refresh: () => Promise<void>}} props */
function DamagedRow({ game, table: { id, game: name, changed }, refresh }) {
  const about = [
    h("b", null, game?.title ?? name),
    h("small", null, h("strong", null, t("games.damaged")), " · ", timeAgo(changed)),
  ];
  const onClick = async () => {
    try {
      await (ownerToken(id) ? deleteTable(id) : offerToForget(id));
    } catch (error) {
      // The damage may have reached the mark of its owner, and then only the host can delete it.
      if (!(error instanceof AppError && error.code === "not_owner")) throw error;
      await offerToForget(id);
    }
    await refresh();
  };
  const cover = game && h(Cover, { game, class: "thumb" });
  const remove = t(ownerToken(id) ? "delete.menu" : "forget");
  return h(
    "li",
    { class: "panel" },
    h("a", { href: urls.table(id) }, cover, h("span", { class: "about" }, about)),
    h(Button, { icon: "trash", class: "quiet square small", onClick }, remove),
  );
}

/** @param {string} id */
async function offerToForget(id) {
  if (await askToConfirm(t("forget.title"), t("forget.text"), t("forget"))) forgetTable(id);
}

/** @param {Summary} table */
export function waitsForMe(table) {
  if (table.damaged) return false;
  const [{ to_move, seats, proposal }, mine] = [table, heldSeats(table)];
  const toMove = to_move !== null && mine.includes(to_move) && !seats[to_move].bot;
  const asked = proposal ? [...proposal.waiting, proposal.seat] : [];
  return toMove || mine.some((seat) => asked.includes(seat));
}

/** @param {Summary} table */
function statusText(table) {
  const [{ to_move, seats }, names, mine] = [table, namesOf(table.seats), heldSeats(table)];
  if (to_move === null) return resultText(table, names, mine);
  if (waitsForMe(table)) return t(mine.includes(to_move) ? "turn.yours" : "alert.question");
  return isFree(seats[to_move]) ? t("presence.free") : t("turn.of", { name: names[to_move] });
}

/** @param {number} time in seconds since 1970 */
function timeAgo(time) {
  const seconds = Math.max(0, Date.now() / 1000 - time);
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? ["second", Infinity];
  const words = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  return words.format(-Math.floor(seconds / length), unit);
}
