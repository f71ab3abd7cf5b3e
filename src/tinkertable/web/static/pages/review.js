// The review screen: a graph of the game, each move beside the best, and a board to try others on.

import { formatValue } from "../coach/format.js";
import { Graph } from "../coach/graph.js";
import { moveCard } from "../coach/move-card.js";
import { playOn } from "../coach/play-on.js";
import { costliestMoves, luckAndSkill } from "../coach/summary.js";
import { el, fill } from "../dom.js";
import { loadGame, loadStyle, withCompileNotice } from "../games.js";
import { t } from "../i18n.js";
import { post } from "../net/api.js";
import { recordSource, tableSource } from "../replay/sources.js";
import { stepFor } from "../replay/stepping.js";
import { Layout } from "../table/layout.js";
import { setTitle } from "../ui/alerts.js";
import { button, keepingFocus, select } from "../ui/controls.js";
import { announce, attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";

/** @import { Hint, Review, Verdict } from "../coach/types.js" */
/** @import { Game } from "../games.js" */
/** @import { Screen } from "../routes.js" */
/** @import { Source } from "../replay/sources.js" */
/** @import { Frame, GameRecord } from "../types.js" */

/** @typedef {"played" | "best" | "tried"} Kind */

/** @type {Screen} */
export async function show(root, [id], signal) {
  const source = await (id ? tableSource(id) : recordSource());
  const [game, record] = await Promise.all([
    loadGame(source.last.game),
    source.record(),
    loadStyle("/static/styles/review.css"),
  ]);
  if (signal.aborted) return;
  setTitle(`${t("review")} · ${game.title}`);
  const screen = new ReviewScreen(root, game, source, record, signal);
  const leave = id ? urls.table(id) : urls.record;
  screen.layout.status.textContent = t("review");
  fill(screen.layout.tools, [
    screen.layout.rulesButton(),
    button(t("review.leave"), leave, { icon: "close", look: "quiet tool" }),
  ]);
  await screen.run();
}

class ReviewScreen {
  /** @type {Review | null} */
  #review = null;
  /** How many moves have been made on the board that is wanted. The next is the one judged. */
  #at = 0;
  /** @type {Frame | null} */
  #frame = null;
  /** @type {Kind} */
  #shown = "best";
  /** @type {Hint | null} */
  #tried = null;
  #fetching = false;
  #stale = false;
  #touched = false;
  #counter = el("span", { class: "counter" });
  #verdict = el("section", { class: "move-review" });
  #summary = el("div", { class: "review-summary" });

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {Source} source
   * @param {GameRecord} record
   * @param {AbortSignal} signal
   */
  constructor(root, game, source, record, signal) {
    this.source = source;
    this.record = record;
    this.seat = source.seat ?? 0;
    this.total = source.last.log.length;
    this.layout = new Layout(root, game, signal, { play: ([move]) => this.#try(move) });
    this.layout.element.classList.add("review");
    this.graph = new Graph(source.names, this.total, (moves) => this.#jump(moves));
    /** @type {(key: string, icon: "back" | "forward", by: number) => HTMLElement} */
    const step = (key, icon, by) =>
      button(t(key), () => this.#jump(this.#at + by), { icon, look: "quiet square" });
    const keys = [step("replay.back", "back", -1), step("replay.forward", "forward", 1)];
    const steps = el("div", { class: "step-buttons", dir: "ltr" }, keys);
    const stepper = el("div", { class: "stepper" }, steps, this.#counter);
    fill(this.layout.below, el("div", { class: "timeline panel" }, this.graph.element, stepper));
    fill(this.layout.side, this.#verdict, this.#summary);
    this.layout.below.after(this.layout.side);
    addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  /** The server reviews a little more each time it is asked, and the graph grows meanwhile. */
  async run() {
    const { signal, game } = this.layout;
    const bar = el("progress", { "aria-label": t("review.working") });
    fill(this.#summary, el("section", null, el("h2", null, t("review.working")), bar));
    await this.#go(0);
    while (!this.#review && !signal.aborted) {
      const sent = await withCompileNotice(game, post("/app/reviews", { record: this.record }));
      bar.value = sent.curve.length / sent.total;
      this.#review = sent.review;
      this.graph.draw(sent.curve, this.seat, []);
    }
    if (signal.aborted) return;
    announce(t("review.ready"));
    await this.#follow(this.seat, !this.#touched);
  }

  /**
   * @param {number} seat
   * @param {boolean} toWorst whether to go to its costliest move
   */
  #follow(seat, toWorst) {
    const { curve, costliest } = /** @type {Review} */ (this.#review);
    this.seat = seat;
    this.graph.draw(curve, seat, costliest[seat]);
    return this.#go(toWorst && costliest[seat].length ? costliest[seat][0] - 1 : this.#at);
  }

  /** @param {number} moves */
  #jump(moves) {
    this.#touched = true;
    this.#go(moves);
  }

  /**
   * However fast the slider moves, one frame is asked for at a time, and the last wish wins.
   * @param {number} moves
   */
  async #go(moves) {
    this.#at = Math.max(0, Math.min(moves, this.total));
    this.graph.point(this.#at);
    this.#counter.textContent =
      this.#at < this.total
        ? t("replay.counter", { move: this.#at + 1, total: this.total })
        : t("review.end");
    this.#stale = true;
    if (this.#fetching) return;
    this.#fetching = true;
    await attempt(async () => {
      while (this.#stale) {
        this.#stale = false;
        if (this.#frame?.log.length !== this.#at) await this.#fetch(this.#at);
        await this.#draw();
      }
    });
    this.#fetching = false;
  }

  /** @param {number} moves */
  async #fetch(moves) {
    const { last, names } = this.source;
    const seat = moves === this.total && last.over ? this.seat : "to_move";
    const wanted = { record: this.record, moves, seat, log_from: moves };
    const { frame } = await post("/app/frames", wanted);
    const log = last.log.slice(0, moves);
    this.#frame = { ...last, ...frame, log, names, hint: null, fresh: 0 };
    this.#tried = null;
    this.#shown = "best";
  }

  /**
   * A move made on the board is only weighed, so the board is told that it was not played.
   * @param {string} move
   */
  async #try(move) {
    const frame = this.#frame;
    const moves = frame?.log.length ?? 0;
    this.#touched = true;
    await attempt(async () => {
      const known = this.#candidates().find(([, hint]) => hint.move === move);
      const asked = { record: this.record, moves, move };
      const hint = known?.[1] ?? (await post("/app/reviews/tries", asked));
      if (frame !== this.#frame) return;
      if (!known) this.#tried = hint;
      this.#pick(known?.[0] ?? "tried");
      announce(this.#verdict.querySelector("[aria-pressed=true]")?.textContent ?? "");
    }, this.layout.game.t);
    // A board puts its pieces back once it has its answer, and the move is then to be shown.
    setTimeout(() => this.#draw());
    return false;
  }

  /** @param {Kind} kind */
  #pick(kind) {
    this.#shown = kind;
    this.#draw();
  }

  /** @returns {Verdict | undefined} */
  #judged() {
    return this.#review?.moves[this.#frame?.log.length ?? -1];
  }

  /** @returns {[Kind, Hint][]} */
  #candidates() {
    const verdict = this.#judged();
    const best = verdict?.cost ? verdict.best : null;
    const all = Object.entries({ played: verdict?.played, best, tried: this.#tried });
    return /** @type {[Kind, Hint][]} */ (all.filter(([, hint]) => hint));
  }

  async #draw() {
    const frame = this.#frame;
    if (!frame) return;
    const candidates = this.#candidates();
    const [kind, hint] = candidates.find(([each]) => each === this.#shown) ?? candidates[0] ?? [];
    keepingFocus(this.layout.side, () => {
      this.#drawVerdict(frame, kind);
      if (this.#review) this.#drawSummary(this.#review, frame);
    });
    const hintTitle = kind && t(`review.${kind}`);
    await this.layout.show({ ...frame, hint: hint?.move ?? null, hintTitle });
  }

  /**
   * @param {Frame} frame
   * @param {Kind | undefined} shown
   */
  #drawVerdict(frame, shown) {
    const [{ game }, verdict, seat] = [this.layout, this.#judged(), frame.to_move];
    if (seat === null) {
      fill(this.#verdict, el("h2", null, t("review.end")));
      return;
    }
    const [name, moves, alone] = [frame.names[seat], frame.log.length, frame.names.length === 1];
    const cards = this.#candidates().map(([kind, hint]) =>
      moveCard(game, frame, hint, {
        label: t(kind === "played" && !verdict?.cost ? "review.played_best" : `review.${kind}`),
        shown: kind === shown,
        onPick: () => this.#pick(kind),
      }),
    );
    const luck = verdict && formatValue(verdict.luck[seat], alone, true);
    const onward = () => playOn(game, this.record, moves, seat, name);
    fill(
      this.#verdict,
      el(
        "header",
        null,
        el("h2", null, t("review.move", { move: moves + 1, name })),
        luck && el("small", null, t("review.then_luck"), " ", el("b", { dir: "ltr" }, luck)),
      ),
      el("div", { class: "move-cards" }, cards),
      el(
        "footer",
        null,
        el("small", null, t("review.try")),
        button(t("review.play"), onward, { icon: "play", look: "small" }),
      ),
    );
  }

  /**
   * @param {Review} review
   * @param {Frame} frame
   */
  #drawSummary(review, frame) {
    const { game } = this.layout;
    const seats = frame.names.map((name, value) => ({ value, label: t("review.of", { name }) }));
    fill(
      this.#summary,
      seats.length > 1 &&
        select(t("review.player"), seats, this.seat, (seat) => this.#follow(seat, true)),
      costliestMoves(
        review,
        this.seat,
        frame.log.length + 1,
        ({ played, seat }) =>
          game.module.nameMove(played.move, { ...frame, to_move: seat }, game.t),
        ({ number }) => {
          this.#jump(number - 1);
          this.layout.middle.scrollIntoView({ block: "nearest" });
        },
      ),
      luckAndSkill(review.accounts[this.seat], seats.length === 1),
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = stepFor(event);
    if (step) this.#jump(this.#at + step);
  }
}
