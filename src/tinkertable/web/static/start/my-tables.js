// Finds the tables for the front page: the player's, those that only this browser holds, the host's.

import { fetchBoxes } from "../box/known.js";
import { get, post } from "../net/api.js";
import { adoptTable, me } from "../net/player.js";
import { copyTokens, grant, hostToken, knownTables } from "../net/tokens.js";
import { heldSeats } from "../table/seats.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact-hooks.js";

/** @import { BoxSummary, Summary } from "#server/api" */

/** @typedef {{mine: Summary[], others: Summary[], boxes: BoxSummary[], more: boolean}} Tables */

const MAX_TABLES = 200;
const REFRESH_MS = 10000;

/** @type {Set<string>} those that have been offered to the player since the page was loaded */
const offered = new Set();

/**
 * @param {number} [pages] of finished games
 * @returns {Promise<Tables>}
 */
export async function fetchTables(pages = 1) {
  /** @type {[Summary[], Summary[], BoxSummary[]]} */
  const [held, all, boxes] = await Promise.all([
    fetchHeldTables(),
    hostToken() ? get("/app/tables", hostToken()) : [],
    fetchBoxes(),
  ]);
  const { tables, more } = await fetchPlayerTables(pages);
  /** @type {(known: Summary[]) => (table: Summary) => boolean} */
  const beyond = (known) => (table) => !known.some(({ id }) => id === table.id);
  const mine = [...held, ...tables.filter(beyond(held))];
  return { mine, more, boxes, others: all.filter(beyond(mine)) };
}

/** @returns {Promise<Summary[]>} */
async function fetchHeldTables() {
  const known = knownTables();
  const tables = known.slice(-MAX_TABLES);
  const found = tables.length ? await post("/app/summaries", { tables }) : [];
  for (const { id, rematch } of found) if (rematch) copyTokens(id, rematch);
  const fresh = found.filter(({ id, damaged }) => !damaged && !offered.has(id));
  for (const { id } of fresh) {
    await adoptTable(id);
    offered.add(id);
  }
  for (const table of found) grant(table);
  return fresh.length || knownTables().length > known.length ? fetchHeldTables() : found;
}

/** @param {number} pages */
async function fetchPlayerTables(pages) {
  const found = { tables: /** @type {Summary[]} */ ([]), more: Boolean(me.state.player) };
  for (let page = 0; page < pages && found.more; page++) {
    const last = found.tables.at(-1);
    const query = last ? `?before=${last.changed}&last=${last.id}` : "";
    const path = /** @type {"/app/player/tables"} */ (`/app/player/tables${query}`);
    const { tables, more } = await get(path).catch((error) => {
      if (error.code !== "no_player") throw error;
      me.update({ player: null });
      return { tables: [], more: false };
    });
    for (const table of tables) grant(table);
    Object.assign(found, { tables: [...found.tables, ...tables], more });
  }
  return found;
}

/** The tables that wait for the player, with the one to go to next first. */
export async function fetchWaiting() {
  return inOrder((await fetchPlayerTables(1)).tables.filter(waitsForMe));
}

/** @param {Tables} first */
export function useTables(first) {
  const [tables, setTables] = useState(first);
  const pages = useRef(1);
  const refresh = async () => setTables(await fetchTables(pages.current));
  const loadMore = () => {
    pages.current += 1;
    return refresh();
  };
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
  return { ...tables, refresh, loadMore };
}

/** @param {Summary} table */
export function waitsForMe(table) {
  if (table.damaged || table.over) return false;
  const [{ to_move, seats, proposal, access }, mine] = [table, heldSeats(table)];
  const toMove = to_move !== null && mine.includes(to_move) && !seats[to_move].bot;
  const asked = proposal ? [...proposal.waiting, proposal.seat] : [];
  return toMove || Boolean(access?.challenged) || mine.some((seat) => asked.includes(seat));
}

/**
 * Those that wait for me come first, by the time that is left, and finished ones last.
 * @template {Summary | BoxSummary} Listed
 * @param {Listed[]} tables
 */
export function inOrder(tables) {
  /** @param {Summary | BoxSummary} each */
  const urgency = (each) => {
    if ("standing" in each) return each.standing?.over ? 2 : 1;
    return waitsForMe(each) ? -1 / (1 + timeLeft(each)) : each.over ? 2 : 1;
  };
  return [...tables].sort((a, b) => urgency(a) - urgency(b) || b.changed - a.changed);
}

/** @param {Summary} table */
export function timeLeft({ clock }) {
  return clock && clock.running !== null ? clock.left[clock.running] : Infinity;
}
