// The replay screen: a slider through the moves of a table or of an opened record.

import { el, fill, set } from "../dom.js";
import { loadGame } from "../games.js";
import { t } from "../i18n.js";
import { recordSource, tableSource } from "../replay/sources.js";
import { stepFor } from "../replay/stepping.js";
import { downloadRecord } from "../table/actions.js";
import { Layout } from "../table/layout.js";
import { setTitle } from "../ui/alerts.js";
import { button, select } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";

/** @import { Game } from "../games.js" */
/** @import { Screen } from "../routes.js" */
/** @import { Source } from "../replay/sources.js" */
/** @import { Icon } from "../ui/icons.js" */

const BETWEEN_MOVES_MS = 700;

/** @type {Screen} */
export async function show(root, [id], signal) {
  const source = await (id ? tableSource(id) : recordSource());
  const game = await loadGame(source.last.game);
  if (signal.aborted) return;
  setTitle(`${t("replay")} · ${game.title}`);
  const replay = new Replay(root, game, source, signal);
  const { layout } = replay;
  const download = () => downloadRecord(id);
  const review = id ? urls.review(id) : urls.recordReview;
  layout.status.textContent = t("replay");
  fill(layout.tools, [
    source.open && button(t("review"), review, { icon: "graph", look: "quiet tool" }),
    layout.rulesButton(),
    layout.logButton(),
    id &&
      source.open &&
      button(t("download"), download, { icon: "download", look: "quiet tool wide-only" }),
    button(t("replay.leave"), id ? urls.table(id) : urls.front, {
      icon: "close",
      look: "quiet tool",
    }),
  ]);
  await replay.go(0);
}

class Replay {
  #wanted = 0;
  #drawn = "";
  #drawing = false;
  #playing = false;
  #timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {Source} source
   * @param {AbortSignal} signal
   */
  constructor(root, game, source, signal) {
    this.source = source;
    this.seat = source.seat;
    this.total = source.last.log.length;
    this.layout = new Layout(root, game, signal, { onPick: (moves) => this.#pick(moves) });
    this.layout.log.draw({ ...source.last, names: source.names, fresh: 0, hint: null });
    this.counter = el("span", { class: "counter" });
    this.slider = el("input", {
      type: "range",
      max: this.total,
      value: 0,
      "aria-label": t("replay.slider"),
      oninput: () => this.#jump(this.slider.valueAsNumber),
    });
    this.player = el("button", {
      type: "button",
      class: "button primary square",
      onclick: () => this.#toggle(),
    });
    this.#setPlaying(false);
    fill(this.layout.below, this.#controls());
    addEventListener("keydown", (event) => this.#key(event), { signal });
    signal.addEventListener("abort", () => this.#setPlaying(false));
  }

  /**
   * However fast the slider moves, one frame is asked for at a time, and the last wish wins.
   * @param {number} moves
   */
  async go(moves) {
    this.#wanted = Math.max(0, Math.min(moves, this.total));
    const where = t("replay.counter", { move: this.#wanted, total: this.total });
    this.slider.valueAsNumber = this.#wanted;
    set(this.slider, { "aria-valuetext": where });
    this.counter.textContent = where;
    this.layout.log.point(this.#wanted);
    if (this.#drawing) return;
    this.#drawing = true;
    const done = await attempt(async () => {
      while (this.#drawn !== `${this.#wanted} ${this.seat}`)
        await this.#draw(this.#wanted, this.seat);
    });
    this.#drawing = false;
    if (!done || this.#wanted === this.total) this.#setPlaying(false);
    if (this.#playing) this.#timer = setTimeout(() => this.go(this.#wanted + 1), BETWEEN_MOVES_MS);
  }

  /**
   * @param {number} moves
   * @param {number | null} seat
   */
  async #draw(moves, seat) {
    const { last, names } = this.source;
    const sent = await this.source.frameAt(moves, seat);
    const stepped = moves === this.#wanted && moves - 1 === this.layout.frame?.log.length;
    const log = last.log.slice(0, moves);
    this.#drawn = `${moves} ${seat}`;
    const fresh = stepped ? 1 : 0;
    await this.layout.show({ ...last, ...sent, log, names, choices: null, hint: null, fresh });
  }

  #controls() {
    /** @type {(key: string, picture: Icon, target: () => number) => HTMLElement} */
    const step = (key, picture, target) =>
      button(t(key), () => this.#jump(target()), { icon: picture, look: "quiet square" });
    const keys = el(
      "div",
      { class: "step-buttons", dir: "ltr" },
      step("replay.first", "first", () => 0),
      step("replay.back", "back", () => this.#wanted - 1),
      this.player,
      step("replay.forward", "forward", () => this.#wanted + 1),
      step("replay.last", "last", () => this.total),
    );
    const slider = set(this.slider, { dir: "ltr" });
    return el(
      "div",
      { class: "replay-controls panel" },
      keys,
      slider,
      this.counter,
      this.#viewpoint(),
    );
  }

  #viewpoint() {
    const { open, names } = this.source;
    if (!open || !this.layout.game.has_secrets || names.length < 2) return null;
    const seats = names.map((name, value) => ({ value, label: t("replay.as", { name }) }));
    return select(t("replay.viewpoint"), seats, this.seat ?? 0, (seat) => {
      this.seat = seat;
      this.#jump(this.#wanted);
    });
  }

  /** @param {number} moves */
  #pick(moves) {
    this.layout.log.element.closest("dialog")?.close();
    this.#jump(moves);
  }

  /** @param {number} moves */
  #jump(moves) {
    this.#setPlaying(false);
    this.go(moves);
  }

  #toggle() {
    this.#setPlaying(!this.#playing);
    if (this.#playing) this.go(this.#wanted === this.total ? 0 : this.#wanted + 1);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearTimeout(this.#timer);
    this.#playing = playing;
    const label = t(playing ? "replay.pause" : "replay.play");
    fill(set(this.player, { "aria-label": label, title: label }), icon(playing ? "pause" : "play"));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = stepFor(event);
    if (step) this.#jump(this.#wanted + step);
  }
}
