// Runs a game's tutorial: a coach's words beside the real board, with moves tried on the engine.

import { el, fill } from "../dom.js";
import { loadGame, withCompileNotice } from "../games.js";
import { t } from "../i18n.js";
import { catalogue, post } from "../net/api.js";
import { lastPlan, start } from "../start/plan.js";
import { addedSince, Layout } from "../table/layout.js";
import { setTitle } from "../ui/alerts.js";
import { button, keepingFocus } from "../ui/controls.js";
import { sound } from "../ui/sound.js";
import { announce, attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";

/** @import { Game } from "../games.js" */
/** @import { SentFrame } from "../net/types.js" */
/** @import { Screen } from "../routes.js" */
/** @import { Frame, Tutorial } from "../types.js" */

/** @type {Screen} */
export async function show(root, [name], signal) {
  const game = await loadGame(name);
  const tutorial = (await import(`${game.folder}/tutorial.js`)).default;
  if (signal.aborted) return;
  setTitle(`${t("learn.menu")} · ${game.title}`);
  await withCompileNotice(game, new Lesson(root, game, tutorial, signal).go(0));
}

class Lesson {
  #index = 0;
  /** @type {Frame | null} the last that was asked for, which the board may not have reached */
  #frame = null;
  #correction = el("p", { class: "correction", role: "alert" });

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {Tutorial} tutorial
   * @param {AbortSignal} signal
   */
  constructor(root, game, tutorial, signal) {
    this.game = game;
    this.tutorial = tutorial;
    this.layout = new Layout(root, game, signal, { play: (moves) => this.#play(moves) });
    this.layout.element.classList.add("tutorial");
    this.layout.status.textContent = t("learn.menu");
    // The coach comes before the board for screen readers and the Tab key.
    this.layout.middle.before(this.layout.side);
    const leave = button(t("learn.leave"), urls.front, { icon: "close", look: "quiet tool" });
    fill(this.layout.tools, this.layout.rulesButton(), leave);
  }

  get #step() {
    return this.tutorial.steps[this.#index];
  }

  /** @param {number} index */
  async go(index) {
    const { record = this.tutorial.record, at, accept, highlight } = this.tutorial.steps[index];
    const { frame } = await post("/app/frames", { record, moves: at, seat: this.tutorial.seat });
    this.#index = index;
    this.#coach();
    const reading = { choices: null, caption: t("learn.read") };
    await this.#show(frame, { highlight, ...(accept ? {} : reading) });
  }

  /**
   * @param {SentFrame} sent
   * @param {Partial<Frame>} changes
   */
  #show(sent, changes) {
    const names = sent.scores.map((_, seat) =>
      t(seat === this.tutorial.seat ? "learn.pupil" : "learn.coach"),
    );
    const fresh = addedSince(sent.log, this.#frame?.log);
    this.#frame = { ...sent, names, hint: null, fresh, ...changes };
    return this.layout.show(this.#frame);
  }

  /** @param {string | null} hint */
  #showAgain(hint) {
    if (this.#frame) this.layout.show({ ...this.#frame, fresh: 0, hint });
  }

  /** @param {string[]} moves */
  async #play(moves) {
    const { accept = [], retry } = this.#step;
    const frame = this.#frame;
    const wanted = Array.isArray(accept)
      ? moves.every((move) => accept.includes(move))
      : frame && accept(moves, frame);
    if (wanted) return attempt(() => this.#tryOut(moves), this.game.t);
    sound("refuse");
    this.#correction.textContent = retry ? this.game.t(retry) : t("learn.retry");
    this.#showAgain(null);
    return false;
  }

  /** @param {string[]} moves */
  async #tryOut(moves) {
    const { seat, steps } = this.tutorial;
    const { at, record: whole = this.tutorial.record } = this.#step;
    let record = whole;
    for (const [index, move] of moves.entries()) {
      const tried = await post("/app/frames", { record, moves: at + index, seat, move });
      // While the learner follows the record, its later draws still hold.
      const follows = tried.record.events.every(
        (/** @type {string} */ event, /** @type {number} */ place) => event === whole.events[place],
      );
      record = follows ? whole : tried.record;
      await this.#show(tried.frame, { choices: null });
    }
    if (this.#index + 1 < steps.length) await this.go(this.#index + 1);
  }

  #coach() {
    const [index, { steps }, { side }] = [this.#index, this.tutorial, this.layout];
    const text = this.game.t(this.#step.text);
    const where = t("learn.step", { step: index + 1, total: steps.length });
    const dots = steps.map((_, each) => el("i", { class: each <= index && "done" }));
    const back = { icon: /** @type {const} */ ("back"), look: "quiet square", disabled: !index };
    const content = [
      el("div", { class: "tutorial-text" }, el("p", null, text), fill(this.#correction)),
      el(
        "div",
        { class: "tutorial-foot" },
        el("div", { class: "progress", role: "img", "aria-label": where }, dots),
        button(t("learn.back"), () => this.go(index - 1), back),
        this.#onward(),
      ),
    ];
    keepingFocus(side, () => fill(side, content));
    announce(text);
  }

  #onward() {
    const { accept, hint = Array.isArray(accept) ? accept[0] : undefined } = this.#step;
    const common = { "data-focus": "onward", look: "primary" };
    if (this.#index === this.tutorial.steps.length - 1) {
      return button(t("learn.play"), () => this.#playForReal(), common);
    }
    if (!accept) return button(t("learn.next"), () => this.go(this.#index + 1), common);
    const suggest = () => this.#showAgain(hint ?? null);
    return hint && button(t("learn.show"), suggest, { ...common, icon: "hint", look: "" });
  }

  async #playForReal() {
    const offered = await catalogue();
    const chairs = [{ who: "me" }, { who: offered.default_bot }];
    await start(this.game, { ...lastPlan(this.game, offered), chairs, options: {} });
  }
}
