// Hands a game's board its frames, each once the board is done with the last.

import { hostFor } from "../games.js";
import { t } from "../i18n.js";
import { Store } from "../ui/store.js";
import { announce } from "../ui/toasts.js";
import { describeEntry, moverOf } from "./log.js";

/** @import { Game } from "../games.js" */
/** @import { Board, Frame, Host } from "../types.js" */

export class BoardDriver {
  /** @type {Frame | null} the last one handed to the board */
  frame = null;
  /** @type {HTMLElement | null} */
  element = null;
  /** @type {Store<{turn?: "changing" | "mine" | "theirs" | "over", moves?: number}>} */
  status = new Store({});
  /** @type {Board | null} */
  #board = null;
  #onMount = () => {};
  /** @type {Promise<void>} resolves once the board is on the page, and has drawn every frame */
  idle = new Promise((resolve) => {
    this.#onMount = resolve;
  });

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /**
   * @param {HTMLElement} element
   * @param {Host["play"]} play
   * @returns {() => void} destroys the board
   */
  mount(element, play) {
    this.element = element;
    this.#board = this.game.module.createBoard(element, hostFor(this.game, play));
    this.#onMount();
    return () => {
      this.#board?.destroy();
      this.#board = null;
    };
  }

  /**
   * Queues a frame. Screen readers are told its new moves as it is drawn.
   * @param {Frame} frame
   */
  show(frame) {
    this.idle = this.idle.then(() => this.#draw(frame)).catch(reportError);
    return this.idle;
  }

  /** @param {Frame} frame */
  async #draw(frame) {
    if (!this.#board) return;
    // A board takes up a hint when it appears, so one that is asked for again must first go.
    const repeated = frame.hint !== null && frame.hint === this.frame?.hint;
    this.frame = frame;
    this.status.update({ turn: "changing" });
    for (let index = frame.log.length - frame.fresh; index < frame.log.length; index++) {
      const move = describeEntry(this.game, frame.log[index], frame);
      announce(t("log.spoken", { name: moverOf(frame, index), move }));
    }
    if (repeated) await this.#board.update({ ...frame, hint: null, fresh: 0 });
    await this.#board?.update(frame);
    const turn = frame.over ? "over" : frame.choices ? "mine" : "theirs";
    this.status.update({ turn, moves: frame.log.length });
  }
}

/**
 * How many entries a log adds to an earlier one, or 0 if it does not continue it.
 * @param {Frame["log"]} log
 * @param {Frame["log"] | undefined} earlier
 */
export function addedSince(log, earlier) {
  const continues = earlier?.every((entry, index) => entry.move === log[index]?.move);
  return earlier && continues ? log.length - earlier.length : 0;
}
