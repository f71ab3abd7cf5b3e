// The layout that a live table, a replay and a tutorial share: a slim bar, the board, and the log.

import { el, fill, set } from "../dom.js";
import { hostFor } from "../games.js";
import { t } from "../i18n.js";
import { readStored, writeStored } from "../storage.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { announce } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { openRules } from "./game-pages.js";
import { MoveLog } from "./log.js";

/** @import { Game } from "../games.js" */
/** @import { Frame, Host } from "../types.js" */

const roomy = matchMedia("(min-width: 75rem)");

export class Layout {
  /** @type {Frame | null} the last one handed to the board */
  frame = null;
  #drawing = Promise.resolve();

  status = el("p", { class: "bar-status" });
  tools = el("div", { class: "bar-tools" });
  above = el("div", { class: "layout-above" });
  below = el("div", { class: "layout-below" });
  side = el("div", { class: "layout-side panel" });
  boardElement = el("div", { class: "layout-board" });
  middle = el("div", { class: "layout-middle" }, this.boardElement);

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {AbortSignal} signal
   * @param {{play?: Host["play"], onPick?: (moves: number) => void}} input
   */
  constructor(root, game, signal, { play, onPick }) {
    this.game = game;
    this.signal = signal;
    this.log = new MoveLog(game, onPick);
    const mark = el("img", { src: "/static/art/logo.svg", alt: t("home") });
    const bar = el(
      "header",
      { class: "bar" },
      el("a", { class: "bar-home", href: urls.front, title: t("home") }, mark),
      el("h1", null, game.title),
      this.status,
      this.tools,
    );
    const main = el("main", null, this.above, this.middle, this.side, this.below);
    this.element = el("div", { class: "layout" }, bar, main);
    fill(root, this.element);
    this.board = game.module.createBoard(this.boardElement, hostFor(game, play));
    signal.addEventListener("abort", () => this.board.destroy());
  }

  /**
   * Hands the board a frame once it is done with the last, and tells screen readers its new moves.
   * @param {Frame} frame
   */
  show(frame) {
    this.#drawing = this.#drawing.then(() => this.#draw(frame)).catch(reportError);
    return this.#drawing;
  }

  rulesButton() {
    const open = () => openRules(this.game, this.frame?.options ?? null);
    return button(t("rules"), open, { icon: "book", look: "quiet tool" });
  }

  /** The log lies beside the board where there is room, and else opens over it. */
  logButton() {
    const control = button(t("log"), () => (roomy.matches ? flip() : this.#openLog()), {
      icon: "log",
      look: "quiet tool",
    });
    const arrange = () => {
      const beside = roomy.matches && readStored("log", true);
      this.side.hidden = !beside;
      set(control, { "aria-expanded": roomy.matches ? beside : null });
      fill(this.side, el("h2", null, t("log")), this.log.element);
      this.log.showEnd();
    };
    const flip = () => {
      writeStored("log", this.side.hidden);
      arrange();
    };
    roomy.addEventListener("change", arrange, { signal: this.signal });
    arrange();
    return control;
  }

  #openLog() {
    openDialog(t("log"), this.log.element, { look: "log-dialog" });
    this.log.showEnd();
  }

  /** @param {Frame} frame */
  async #draw(frame) {
    if (this.signal.aborted) return;
    // A board takes up a hint when it appears, so one that is asked for again must first go.
    const repeated = frame.hint !== null && frame.hint === this.frame?.hint;
    this.frame = frame;
    set(this.element, { "data-turn": "changing" });
    for (const entry of frame.log.slice(frame.log.length - frame.fresh)) {
      const move = this.log.describe(entry, frame);
      announce(t("log.spoken", { name: frame.names[entry.seat], move }));
    }
    if (repeated) await this.board.update({ ...frame, hint: null, fresh: 0 });
    await this.board.update(frame);
    const turn = frame.over ? "over" : frame.choices ? "mine" : "theirs";
    set(this.element, { "data-turn": turn, "data-moves": frame.log.length });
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
