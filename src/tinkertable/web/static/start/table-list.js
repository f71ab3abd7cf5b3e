// The lists of games on the front page: mine, with those that wait for me first, and the host's.

import { el, fill } from "../dom.js";
import { cover } from "../games.js";
import { language, list, t } from "../i18n.js";
import { get, post } from "../net/api.js";
import { forgetTable, hostToken, knownTables, ownerToken } from "../net/tokens.js";
import { copyTokens, deleteTable } from "../table/actions.js";
import { isFree } from "../table/banners.js";
import { namesOf, resultText } from "../table/names.js";
import { setTitle } from "../ui/alerts.js";
import { button, keepingFocus } from "../ui/controls.js";
import { askToConfirm } from "../ui/dialog.js";
import { urls } from "../urls.js";

/** @import { Listing } from "../games.js" */
/** @import { Summary } from "../net/types.js" */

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

export class GameLists {
  mine = el("section", { class: "table-list" });
  others = el("section", { class: "table-list" });
  /** @type {Set<HTMLElement>} */
  #unfolded = new Set();

  /**
   * @param {Listing[]} games
   * @param {AbortSignal} signal
   */
  constructor(games, signal) {
    this.games = games;
    this.signal = signal;
    // A list that cannot be renewed stays as it was.
    const renew = () => this.refresh().catch(() => {});
    const timer = setInterval(renew, REFRESH_MS);
    document.addEventListener("visibilitychange", renew, { signal });
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  async refresh() {
    const tables = knownTables().slice(-MAX_TABLES);
    /** @type {Summary[][]} */
    const [mine, all] = await Promise.all([
      tables.length ? post("/app/summaries", { tables }) : [],
      hostToken() ? get("/app/tables", hostToken()) : [],
    ]);
    if (this.signal.aborted) return;
    for (const { id, rematch } of mine) if (rematch) copyTokens(id, rematch);
    const others = all.filter(({ id }) => !mine.some((table) => table.id === id));
    this.#draw(this.mine, t("games.mine"), mine);
    this.#draw(this.others, t("games.others"), others);
    setTitle("", mine.some(waitsForMe) ? t("turn.yours") : null);
  }

  /**
   * @param {HTMLElement} shelf
   * @param {string} title
   * @param {Summary[]} tables
   */
  #draw(shelf, title, tables) {
    const urgency = (/** @type {Summary} */ table) => (waitsForMe(table) ? 0 : table.over ? 2 : 1);
    const sorted = [...tables].sort((a, b) => urgency(a) - urgency(b) || b.changed - a.changed);
    const shown = this.#unfolded.has(shelf) ? sorted : sorted.slice(0, SHOWN_AT_FIRST);
    const unfold = () => {
      this.#unfolded.add(shelf);
      this.#draw(shelf, title, tables);
    };
    shelf.hidden = !tables.length;
    const content = [
      el("h2", null, title),
      el("ul", null, shown.map(this.#row, this)),
      shown.length < sorted.length && button(t("games.all", { count: sorted.length }), unfold),
    ];
    keepingFocus(shelf, () => fill(shelf, content));
  }

  /** @param {Summary} table */
  #row(table) {
    const game = this.games.find(({ name }) => name === table.game);
    if (!game) return null;
    const names = namesOf(table.seats);
    const mine = table.held?.filter((seat) => seat !== null) ?? [];
    const others = names.filter((_, seat) => !mine.includes(seat) && !isFree(table.seats[seat]));
    const company =
      mine.length === 1 && others.length
        ? t("plan.with", { names: list(others) })
        : list(names.filter((_, seat) => !isFree(table.seats[seat])));
    const link = el(
      "a",
      { href: urls.table(table.id), "data-focus": table.id },
      cover(game, "thumb"),
      el(
        "span",
        { class: "about" },
        el("b", null, game.title),
        el("span", null, company),
        el(
          "small",
          null,
          el("strong", null, status(table, names, mine)),
          " · ",
          ago(table.changed),
        ),
      ),
    );
    const remove = button(
      t(ownerToken(table.id) ? "delete.menu" : "forget"),
      () => this.#remove(table),
      {
        icon: "trash",
        look: "quiet square small",
        "data-focus": `remove ${table.id}`,
      },
    );
    return el("li", { class: ["panel", waitsForMe(table) && "my-turn"] }, link, remove);
  }

  /** @param {Summary} table */
  async #remove({ id }) {
    if (ownerToken(id)) await deleteTable(id);
    else if (await askToConfirm(t("forget.title"), t("forget.text"), t("forget"))) forgetTable(id);
    await this.refresh();
  }
}

/** @param {Summary} table */
function waitsForMe({ held = [], to_move, seats, proposal }) {
  const toMove = to_move !== null && held.includes(to_move) && !seats[to_move].bot;
  return toMove || Boolean(proposal?.waiting.some((seat) => held.includes(seat)));
}

/**
 * @param {Summary} table
 * @param {string[]} names
 * @param {number[]} mine
 */
function status(table, names, mine) {
  const { to_move, seats } = table;
  if (to_move === null) return resultText(table, names, mine);
  if (waitsForMe(table)) return t(mine.includes(to_move) ? "turn.yours" : "alert.question");
  return isFree(seats[to_move]) ? t("presence.free") : t("turn.of", { name: names[to_move] });
}

/** @param {number} time in seconds since 1970 */
function ago(time) {
  const seconds = Math.max(0, Date.now() / 1000 - time);
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? ["second", Infinity];
  const words = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  return words.format(-Math.floor(seconds / length), unit);
}
