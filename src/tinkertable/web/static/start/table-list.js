// The lists of tables on the front page: mine, with those that wait for me first, and the host's.

import { deleteBox } from "../box/known.js";
import { Cover } from "../games.js";
import { list, t } from "../i18n.js";
import { request } from "../net/api.js";
import { AppError } from "../net/errors.js";
import { me } from "../net/player.js";
import { forgetTable, ownerToken } from "../net/tokens.js";
import { canDelete, deleteTable } from "../table/actions.js";
import { namesInBox, namesOf, resultText } from "../table/names.js";
import { heldSeats, isFree } from "../table/seats.js";
import { classes } from "../ui/classes.js";
import { Button } from "../ui/controls.js";
import { askToConfirm } from "../ui/dialog.js";
import { useKeepFocus } from "../ui/focus.js";
import { clockText, timeAgo } from "../ui/time.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";
import { inOrder, timeLeft, waitsForMe } from "./my-tables.js";

/** @import { BoxSummary, Summary } from "#server/api" */
/** @import { Listing } from "../games.js" */

const SHOWN_AT_FIRST = 6;

/** @param {{title: string, tables: Summary[], boxes?: BoxSummary[], games: Listing[], refresh: () => Promise<void>, loadMore?: () => Promise<void>}} props */
export function TableList({ title, tables, boxes = [], games, refresh, loadMore }) {
  const [expanded, setExpanded] = useState(false);
  const [all, [next]] = [inOrder([...tables, ...boxes]), inOrder(tables.filter(waitsForMe))];
  const rows = (expanded ? all : all.slice(0, SHOWN_AT_FIRST)).map((each) => {
    const [key, game] = [each.id, games.find(({ name }) => name === each.game)];
    if ("standing" in each) return h(BoxRow, { key, game, box: each, refresh });
    if (each.damaged) return h(DamagedRow, { key, game, table: each, refresh });
    return game && h(TableRow, { key, game, table: each, refresh });
  });
  const go = next && h(Button, { class: "primary", href: urls.table(next.id) }, t("games.next"));
  const rest = loadMore ? t("games.more") : t("games.all", { count: all.length });
  const onClick = expanded ? loadMore : () => setExpanded(true);
  return h(
    "section",
    { ref: useKeepFocus(), class: "table-list", hidden: !all.length },
    h("header", null, h("h2", null, title), go),
    h("ul", null, rows),
    (rows.length < all.length || loadMore) && h(Button, { onClick }, rest),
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
  const others = names.filter(
    (_, seat) => !mine.includes(seat) && (!isFree(seats[seat]) || seats[seat].challenged),
  );
  const players =
    mine.length === 1 && others.length
      ? t("plan.with", { names: list(others) })
      : list(names.filter((_, seat) => !isFree(seats[seat])));
  const left = timeLeft(table);
  const when =
    left < Infinity ? t("games.left", { time: clockText(left) }) : timeAgo(table.changed);
  const about = [
    h("b", null, game.title),
    h("span", null, players),
    h(
      "small",
      null,
      h("strong", null, statusText(table)),
      " · ",
      when,
      table.rated && ` · ${t("rated")}`,
    ),
  ];
  const onClick = async () => {
    if (canDelete(table)) await deleteTable(id);
    else await offerToForget(id);
    await refresh();
  };
  const cover = h(Cover, { game, class: "thumb" });
  const remove = t(canDelete(table) ? "delete.menu" : "forget");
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
  if (!(await askToConfirm(t("forget.title"), t("forget.text"), t("forget")))) return;
  if (me.state.player) await request("DELETE", `/app/player/tables/${id}`);
  forgetTable(id);
}

/** @param {Summary} table */
function statusText(table) {
  const [{ to_move, seats }, names, mine] = [table, namesOf(table.seats), heldSeats(table)];
  if (to_move === null) return resultText(table, names, mine);
  if (table.access?.challenged) return t("challenge.waiting");
  if (waitsForMe(table)) return t(mine.includes(to_move) ? "turn.yours" : "alert.question");
  return isFree(seats[to_move]) ? t("presence.free") : t("turn.of", { name: names[to_move] });
}
