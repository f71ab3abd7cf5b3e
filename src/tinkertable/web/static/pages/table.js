// The screen of a live table, for its players and its spectators.

import { HintPanel } from "../coach/hints.js";
import { el, fill, set } from "../dom.js";
import { loadGame } from "../games.js";
import { t } from "../i18n.js";
import { catalogue } from "../net/api.js";
import { LiveTable } from "../net/live-table.js";
import { copyTokens, localSeats, postAsSeat } from "../table/actions.js";
import { resultBanner, waitingBanner } from "../table/banners.js";
import { throwConfetti } from "../table/confetti.js";
import { Layout } from "../table/layout.js";
import { openMenu } from "../table/menu.js";
import { Playback } from "../table/playback.js";
import { People } from "../table/players.js";
import { alertToChanges } from "../table/turn-alerts.js";
import { button, keepingFocus } from "../ui/controls.js";
import { sound } from "../ui/sound.js";
import { announce, attempt, toast } from "../ui/toasts.js";
import { showError } from "./error.js";

/** @import { Hints } from "../coach/types.js" */
/** @import { Game } from "../games.js" */
/** @import { State } from "../net/types.js" */
/** @import { Screen } from "../routes.js" */

const CLOCK_MS = 2000;

/** @type {Screen} */
export async function show(root, [id], leaving) {
  const visit = new AbortController();
  leaving.addEventListener("abort", () => visit.abort());
  const { signal } = visit;
  const offline = el("p", { class: "offline", role: "status", hidden: true }, t("table.offline"));
  document.body.append(offline);
  signal.addEventListener("abort", () => offline.remove());

  /** @param {unknown} error */
  const giveUp = (error) => {
    visit.abort();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    showError(root, error);
  };
  /** @param {State} first */
  const setUp = async (first) => {
    const [game, { limits }] = await Promise.all([loadGame(first.table.game), catalogue()]);
    if (!signal.aborted) return new TableScreen(root, game, live, first, limits, signal);
  };
  /** @type {Promise<TableScreen | void> | undefined} */
  let screen;
  const live = new LiveTable(
    id,
    {
      changed(state) {
        screen ??= setUp(state).catch(giveUp);
        screen.then((ready) => ready?.update(state));
      },
      connected: (connected) => set(offline, { hidden: connected }),
      unseated: () => toast(t("seat.gone")),
      ended: giveUp,
    },
    signal,
  );
}

class TableScreen {
  /** @type {State | null} */
  #before = null;
  #sawEnd = false;
  /** @type {Hints | null} */
  #hints = null;

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {LiveTable} live
   * @param {State} state
   * @param {Record<string, number>} limits
   * @param {AbortSignal} signal
   */
  constructor(root, game, live, state, limits, signal) {
    this.live = live;
    this.state = state;
    this.#sawEnd = state.table.over;
    this.absentSeconds = limits.absent_seconds;
    this.people = new People(state);
    this.layout = new Layout(root, game, signal, { play: (moves) => this.#play(moves) });
    this.playback = new Playback(this.layout, (shown) => this.#settle(shown));
    this.hintPanel = new HintPanel(this.layout, (move) => this.#suggest(move));
    const look = "quiet tool";
    this.hint = button(t("hint"), () => this.#askForHint(), { icon: "hint", look });
    this.undo = button(t("undo"), () => this.#askToUndo(), { icon: "undo", look });
    const menu = () => openMenu(this.layout, this.state, this.people);
    fill(this.layout.tools, [
      this.hint,
      this.undo,
      this.layout.rulesButton(),
      this.layout.logButton(),
      button(t("people"), () => this.people.open(), { icon: "people", look: `${look} wide-only` }),
      button(t("menu"), menu, { icon: "menu", look: "quiet square" }),
    ]);
    // A player becomes absent by time alone, with no word from the server.
    const clock = setInterval(() => this.#drawWaiting(false), CLOCK_MS);
    signal.addEventListener("abort", () => clearInterval(clock));
    if (this.people.mayInvite) attempt(() => this.people.invite());
  }

  /** @param {State} state */
  update(state) {
    const { table } = state;
    this.state = state;
    if (this.#hints?.number !== table.number) this.hintPanel.clear();
    if (table.rematch) copyTokens(table.id, table.rematch);
    alertToChanges(this.layout.game.title, this.#before, state);
    this.#before = state;
    this.people.update(state);
    this.#drawWaiting(true);
    this.#drawTools();
    this.playback.add(state);
  }

  /** @param {string[]} moves */
  async #play(moves) {
    const { playback } = this;
    let number = playback.shown?.table.number ?? 0;
    playback.inputFrom = number + moves.length;
    const played = await attempt(async () => {
      for (const move of moves) number = await this.live.play(number, move);
    }, this.layout.game.t);
    if (!played) {
      playback.inputFrom = 0;
      sound("refuse");
      playback.redraw();
    }
    return played;
  }

  async #askForHint() {
    const { state } = this;
    const seat = state.table.to_move;
    if (seat === null) return;
    if (!state.table.hints) {
      await postAsSeat(state, seat, "proposals", { kind: "hints" });
      return;
    }
    const sent = await postAsSeat(state, seat, "hint");
    this.#hints = sent;
    this.#suggest(sent.move);
  }

  /** @param {string | null} move */
  #suggest(move) {
    const number = this.#hints?.number;
    this.playback.suggest(move === null || number === undefined ? null : { number, move });
  }

  async #askToUndo() {
    const seat = this.#lastMover();
    if (seat !== undefined) await postAsSeat(this.state, seat, "proposals", { kind: "undo" });
  }

  /** Of the people at this screen, the one who moved last. */
  #lastMover() {
    const seated = localSeats(this.state);
    return this.state.log.findLast((entry) => seated.includes(entry.seat))?.seat;
  }

  #drawTools() {
    const { table, tokens } = this.state;
    const seated = localSeats(this.state);
    const hidden = table.over || !seated.length;
    set(this.hint, { hidden, "aria-disabled": !seated.includes(table.to_move ?? -1) });
    set(this.undo, { hidden, "aria-disabled": this.#lastMover() === undefined });
    this.layout.status.textContent = tokens.size ? "" : t("table.watching");
  }

  /** @param {boolean} changed whether the table has */
  #drawWaiting(changed) {
    const { above } = this.layout;
    const strip = waitingBanner(this.state, this.absentSeconds, () => this.people.invite());
    if (changed || (strip?.textContent ?? "") !== above.textContent) replaceStrip(above, strip);
  }

  /**
   * The result waits for the board, which may still be showing the last moves.
   * @param {State} shown
   */
  #settle(shown) {
    const { over, ranks } = shown.table;
    if (over && !this.#sawEnd) {
      sound("end");
      if (localSeats(shown).some((seat) => ranks?.[seat] === 1)) throwConfetti(this.layout.element);
    }
    this.#sawEnd = over;
    const current = this.#hints?.number === shown.table.number;
    this.hintPanel.draw(current && this.#hints ? this.#hints.hints : []);
    replaceStrip(this.layout.below, resultBanner(shown));
  }
}

/**
 * @param {HTMLElement} place
 * @param {HTMLElement | null} strip
 */
function replaceStrip(place, strip) {
  const words = strip?.querySelector("p")?.textContent;
  if (words && words !== place.querySelector("p")?.textContent) {
    announce(words);
    strip?.classList.add("arriving");
  }
  keepingFocus(place, () => fill(place, strip));
}
