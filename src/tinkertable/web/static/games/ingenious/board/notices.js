// Cards that announce what the board itself cannot show: swaps, passes, bonuses and lapses.

import { el } from "../../../dom.js";
import { tileIcon } from "../pieces/tile.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Entry } from "../types.js" */

const MAX_CARDS = 3;
const BRIEF_MS = 3500;
const WITH_TILES_MS = 8000;

export class Notices {
  // The log says the same to screen readers.
  element = el("div", { class: "ing-notices", "aria-hidden": true });
  #t;

  /** @param {Translate} t */
  constructor(t) {
    this.#t = t;
  }

  /**
   * @param {Entry} entry
   * @param {string} name
   * @param {boolean} endsGame
   * @returns {boolean} whether there was anything to tell
   */
  add({ move, shown, effects }, name, endsGame) {
    const t = this.#t;
    const lines = [
      effects.halves.length === 0 && t(`notice.${move}`, { name }),
      effects.bonuses > 0 && !endsGame && t("notice.bonus", { name, count: effects.bonuses }),
      ...effects.lapsed.map((phase) => t(`lapsed.${phase}`)),
    ].filter(Boolean);
    if (lines.length === 0) return false;
    const tiles = shown.length > 0 && el("div", { dir: "ltr" }, shown.map(tileIcon));
    const card = el("div", { class: "ing-notice panel" }, el("p", null, lines.join(" ")), tiles);
    this.element.append(card);
    if (this.element.children.length > MAX_CARDS) this.element.firstElementChild?.remove();
    setTimeout(() => card.remove(), tiles ? WITH_TILES_MS : BRIEF_MS);
    return true;
  }

  clear() {
    this.element.replaceChildren();
  }
}
