// A set that is being edited. Every change is saved at once, and checked by the server soon after.

import { post } from "../../../net/api.js";
import { AppError } from "../../../net/errors.js";
import { Store } from "../../../ui/store.js";
import { PLAIN_CARD } from "../model/cards.js";
import { addSet, saveSet, unused } from "./shelf.js";

/** @import { Card } from "#server/gizmos" */
/** @import { CardError } from "../text/card-errors.js" */
/** @import { KeptSet, Row } from "./shelf.js" */

/**
 * A row, with what the server last made of it. Its `key` outlasts every edit, and `asGizmo` has the
 * cells that it gave up to become an inventor.
 * @typedef {{key: symbol, row: Row, asGizmo?: Row, card: Card, problems: CardError[],
 *   warnings: CardError[]}} Item
 */

/**
 * @typedef {object} State
 * @property {string} name
 * @property {string} chain
 * @property {Item[]} items
 * @property {number} at the item that is being edited
 * @property {CardError[]} problems with the set as a whole
 * @property {CardError[]} warnings
 * @property {{at: number, item: Item} | null} removed the last, which can be put back
 * @property {unknown} unsaved why the last change could not be kept
 * @property {unknown} unchecked why it could not be checked
 */

export const WORKSHOP = "/app/games/gizmos/workshop";

export const COLOUR_COLUMNS = ["red", "blue", "green", "yellow", "black"];
export const NOT_FOR_INVENTORS = ["colour", "produces", ...COLOUR_COLUMNS];
const CHECK_DELAY_MS = 150;
const RETRY_MS = 3000;
const BLANK_ROW = { level: "1", colour: "red", red: "1" };

/** @type {(row: Row) => Item} */
const newItem = (row) => ({ key: Symbol(), row, card: PLAIN_CARD, problems: [], warnings: [] });

/**
 * What a designer types is drawn at once. Only the rules wait for the server.
 * @type {(item: Item) => Card}
 */
export const cardOf = ({ row, card }) => ({
  ...card,
  name: row.name?.trim() || row.id || "",
  flavour: row.flavour?.trim() ?? "",
  art: row.art?.startsWith("data:image/") ? row.art : "",
});

/** @extends {Store<State>} */
export class Draft extends Store {
  #timer = 0;
  #dirty = false;
  #saving = Promise.resolve();

  /**
   * @param {KeptSet} kept
   * @param {(key: string) => void} onFork told when it goes on as a new set, because another tab
   *   has changed this one
   * @param {AbortSignal} signal
   */
  constructor({ key, revision, name, chain, rows }, onFork, signal) {
    const none = { problems: [], warnings: [], removed: null, unsaved: null, unchecked: null };
    super({ name, chain, items: rows.map(newItem), at: 0, ...none });
    this.onFork = onFork;
    this.signal = signal;
    this.key = key;
    this.revision = revision;
  }

  get rows() {
    return this.state.items.map(({ row }) => row);
  }

  /** @param {Partial<State>} changes */
  change(changes) {
    this.update(changes);
    this.#dirty = true;
    this.#saving = this.#saving.then(() => this.#save());
    if (changes.items) this.#checkSoon(CHECK_DELAY_MS);
  }

  /** @type {(changes: Row, at?: number) => void} */
  edit(changes, at = this.state.at) {
    const item = this.state.items[at];
    this.change({
      items: this.state.items.with(at, { ...item, row: { ...item.row, ...changes } }),
    });
  }

  /** @param {string} level */
  setLevel(level) {
    const { items, at } = this.state;
    const { row, asGizmo } = items[at];
    if (level === "inventor") {
      const cells = NOT_FOR_INVENTORS.map((column) => [column, row[column] ?? ""]);
      this.update({ items: items.with(at, { ...items[at], asGizmo: Object.fromEntries(cells) }) });
      this.edit({ level, ...Object.fromEntries(cells.map(([column]) => [column, ""])) });
    } else this.edit(row.level === "inventor" ? { colour: "red", ...asGizmo, level } : { level });
  }

  /** @type {(name: string) => void} */
  add(name) {
    this.#insert(this.state.items.length, newItem({ ...BLANK_ROW, id: this.#newId("card"), name }));
  }

  duplicate() {
    const { items, at } = this.state;
    const id = this.#newId(`${items[at].row.id ?? "card"}-copy`);
    this.#insert(at + 1, { ...items[at], key: Symbol(), row: { ...items[at].row, id } });
  }

  remove() {
    const { items, at } = this.state;
    const removed = { at, item: items[at] };
    this.change({ items: items.toSpliced(at, 1), at: Math.min(at, items.length - 2), removed });
  }

  restore() {
    const { removed } = this.state;
    this.update({ removed: null });
    if (removed) this.#insert(removed.at, removed.item);
  }

  /** Asks what the rows mean. An answer about rows that have changed since is dropped. */
  async check() {
    const { items } = this.state;
    const rows = items.map(({ row: { art, flavour, ...rules } }) => rules);
    const answer = await post(`${WORKSHOP}/check`, { rows }).catch((error) => {
      if (!(error instanceof AppError)) throw error;
      if (!error.status || error.status >= 429) this.#checkSoon(RETRY_MS);
      this.update({ unchecked: error.problems[0] ?? error });
    });
    if (!answer || items !== this.state.items) return;
    /** @type {(row?: number) => {problems: CardError[], warnings: CardError[]}} */
    const about = (row) => ({
      problems: answer.problems.filter(({ params }) => params.row === row),
      warnings: answer.warnings.filter(({ params }) => params.row === row),
    });
    const checked = items.map((item, at) => ({
      ...item,
      card: answer.cards[at],
      ...about(at + 1),
    }));
    this.update({ items: checked, ...about(), unchecked: null });
  }

  /** @param {number} delay */
  #checkSoon(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.signal.aborted || this.check(), delay);
  }

  async #save() {
    if (!this.#dirty) return;
    this.#dirty = false;
    const { name, chain } = this.state;
    const set = { key: this.key, revision: this.revision, name, chain, rows: this.rows };
    try {
      if (await saveSet(set)) this.revision += 1;
      else {
        ({ key: this.key, revision: this.revision } = await this.#fork(set));
        this.onFork(this.key);
      }
      this.update({ unsaved: null });
    } catch (unsaved) {
      this.update({ unsaved });
    }
  }

  /** @param {KeptSet} set */
  async #fork(set) {
    const added = await addSet(set);
    this.update({ name: added.name });
    return added;
  }

  /** @type {(at: number, item: Item) => void} */
  #insert(at, item) {
    const { items } = this.state;
    this.change({ items: items.toSpliced(at, 0, item), at: Math.min(at, items.length) });
  }

  /** @param {string} id */
  #newId(id) {
    const taken = this.rows.map((row) => row.id);
    return unused(id, taken, "-");
  }
}
