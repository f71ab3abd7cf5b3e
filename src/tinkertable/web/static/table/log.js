// The list of moves, with the table's news between them.

import { el } from "../dom.js";
import { t } from "../i18n.js";

/** @import { Game } from "../games.js" */
/** @import { Entry, Frame } from "../types.js" */

/** @typedef {{moves: number, text: string}} News */
/** @typedef {{text: string, name?: string, moves?: number, missed?: boolean}} Row */

export class MoveLog {
  /** @type {WeakMap<Entry, string>} */
  #words = new WeakMap();
  /** @type {string[]} */
  #drawn = [];
  #list = el("ol", { "data-empty": t("log.empty") });
  element = el("div", { class: "log", tabindex: 0, role: "group", "aria-label": t("log") });

  /**
   * @param {Game} game
   * @param {(moves: number) => void} [onPick] makes each move a button
   */
  constructor(game, onPick) {
    this.game = game;
    this.onPick = onPick;
    this.element.append(this.#list);
  }

  /**
   * @param {Entry} entry
   * @param {Frame} frame
   */
  describe(entry, frame) {
    const words = this.#words.get(entry) ?? this.game.module.describe(entry, frame, this.game.t);
    this.#words.set(entry, words);
    return words;
  }

  /**
   * @param {Frame} frame
   * @param {News[]} [news]
   * @param {number} [missedFrom] the first move that was made while the reader was away
   */
  draw(frame, news = [], missedFrom = Infinity) {
    const rows = this.#rows(frame, news, missedFrom);
    const marks = rows.map((row) => JSON.stringify(row));
    let same = 0;
    while (same < marks.length && marks[same] === this.#drawn[same]) same += 1;
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    const following = scrollHeight - scrollTop - clientHeight < 60;
    while (this.#list.childElementCount > same) this.#list.lastElementChild?.remove();
    this.#list.append(...rows.slice(same).map((row) => this.#item(row)));
    this.#drawn = marks;
    if (following) this.showEnd();
  }

  showEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** @param {number} moves */
  point(moves) {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = this.#list.querySelector(`[data-moves="${moves}"]`);
    item?.setAttribute("aria-current", "step");
    if (item) item.scrollIntoView({ block: "nearest" });
    else this.element.scrollTop = 0;
  }

  /**
   * @param {Frame} frame
   * @param {News[]} news
   * @param {number} missedFrom
   */
  #rows(frame, news, missedFrom) {
    const { log, names } = frame;
    /** @type {(moves: number) => Row[]} */
    const newsAfter = (moves) =>
      news
        .filter((item) => Math.min(item.moves, log.length) === moves)
        .map(({ text }) => ({ text }));
    const rows = newsAfter(0);
    for (const [index, entry] of log.entries()) {
      const goesOn = log[index - 1]?.seat === entry.seat && rows.at(-1)?.moves;
      rows.push({
        text: this.describe(entry, frame),
        name: goesOn ? undefined : names[entry.seat],
        moves: index + 1,
        missed: index >= missedFrom,
      });
      rows.push(...newsAfter(index + 1));
    }
    return rows;
  }

  /** @param {Row} row */
  #item({ text, name, moves, missed }) {
    if (!moves) return el("li", { class: "notice" }, text);
    const { onPick } = this;
    const words = onPick
      ? el("button", { type: "button", tabindex: -1, onclick: () => onPick(moves) }, text)
      : el("span", null, text);
    const look = ["move", name && "turn-start", missed && "missed"];
    return el(
      "li",
      { class: look, "data-moves": moves },
      name && el("bdi", null, name),
      " ",
      words,
    );
  }
}
