// Shows a live table's states one after another, at a pace that people can follow.

import { t } from "../i18n.js";
import { botPause } from "../ui/settings.js";
import { sound } from "../ui/sound.js";
import { Store } from "../ui/store.js";
import { announce, toast } from "../ui/toasts.js";
import { addedSince } from "./board-driver.js";
import { boardNames, moverNames } from "./names.js";
import { noticeTexts } from "./notices.js";
import { needsCurtain, seatToShow } from "./viewer.js";

/** @import { State, WholeFrame } from "../net/types.js" */
/** @import { Frame } from "../types.js" */
/** @import { BoardDriver } from "./board-driver.js" */
/** @import { Log } from "./log.js" */

const MAX_QUEUE = 24;
const MAX_ANIMATED = 8;

export class Playback {
  /** @type {Store<Omit<Log, "game"> & {curtain?: {name: string, onReady: () => void} | null}>} */
  store = new Store({});
  /** @type {State | null} */
  shown = null;
  /** Input is withheld before this number, as it is between the moves of one confirmation. */
  inputFrom = 0;
  /** @type {string[]} the moves that lead to that number, if they are to be shown as waiting */
  waiting = [];
  /** @type {State[]} */
  #queue = [];
  /** @type {{number: number, move: string} | null} */
  #hint = null;
  /** @type {number | null} the seat whose view may be on the screen */
  #seat = null;
  #running = false;
  #drawn = "";
  #missedFrom = Infinity;
  #wasHidden = false;

  /**
   * @param {BoardDriver} board
   * @param {AbortSignal} signal
   * @param {(state: State) => void} onShown
   */
  constructor(board, signal, onShown) {
    this.board = board;
    this.signal = signal;
    this.onShown = onShown;
    document.addEventListener("visibilitychange", () => this.#run(), { signal });
  }

  /** @param {State} state */
  add(state) {
    this.#queue.push(state);
    // Browsers run no animation in a hidden tab, so its reader gets only the latest state.
    this.#wasHidden ||= document.hidden;
    if (document.hidden || this.#queue.length > MAX_QUEUE) this.#queue = [state];
    this.#run();
  }

  /** @param {{number: number, move: string} | null} hint */
  suggest(hint) {
    this.#hint = hint;
    this.redraw();
  }

  redraw() {
    this.#drawn = "";
    if (this.shown && !this.#queue.length) this.add(this.shown);
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.#queue.length && !this.signal.aborted && !(document.hidden && this.shown)) {
        await this.#pauseForBot(this.#queue[0]);
        await this.#present(/** @type {State} */ (this.#queue.shift()));
      }
    } finally {
      this.#running = false;
    }
  }

  /** @param {State} next */
  async #pauseForBot({ table, log }) {
    // Against the clock, a pause would be at the reader's expense.
    if (!this.shown || log.length <= this.shown.log.length || table.clock?.seconds) return;
    const [earlier, last] = [log.at(-2), log[log.length - 1]];
    const goesOn = earlier && this.board.game.module.joinEntries?.(earlier, last);
    if (table.seats[last.seat].bot && !goesOn) await pause(botPause());
  }

  /** @param {State} state */
  async #present(state) {
    const before = this.shown;
    const fresh = addedSince(state.log, before?.log);
    this.shown = state;
    this.#noteMissed(state, fresh);
    const { game } = this.board;
    const wanted = seatToShow(game, state, this.#seat);
    const [secret, changing] = [needsCurtain(game, state), wanted !== this.#seat];
    // Whoever is at the screen sees the move through, before the next takes over.
    const watching = this.#seat !== null || (secret && !this.store.state.curtain);
    const finishing = changing && fresh > 0 && watching && this.#viewOf(state) !== undefined;
    if (finishing) await this.#draw(state, fresh);
    if (finishing && secret) await pause(2 * botPause());
    if (secret && changing && wanted !== null) {
      await this.#call(state, wanted);
    } else {
      this.#seat = wanted;
      await this.#draw(state, finishing ? 0 : fresh);
      this.store.update({ curtain: null });
    }
    this.#announceTurn(before, state);
    this.onShown(state);
  }

  /**
   * Lets the curtain fall until a seat's person says that they have the screen.
   * @param {State} state
   * @param {number} seat
   */
  async #call(state, seat) {
    this.#seat = null;
    const onReady = () => {
      this.#seat = seat;
      this.redraw();
    };
    const curtain = { name: boardNames(state.table.seats)[seat], onReady };
    const frame = this.#frame(state, state.public ?? state.frames[0], 0);
    this.store.update({ curtain, frame, notices: noticeTexts(state.table), missedFrom: Infinity });
    await this.#draw(state, 0);
  }

  /**
   * The one frame that the board may be given, if the server has sent it.
   * @param {State} state
   */
  #viewOf(state) {
    return [...state.frames, state.public].find((frame) => frame?.seat === this.#seat);
  }

  /**
   * @param {State} state
   * @param {WholeFrame} sent
   * @param {number} fresh
   * @returns {Frame}
   */
  #frame({ table, log }, sent, fresh) {
    const latest = this.#queue.every((next) => next.table.number === table.number);
    const unanswered = this.inputFrom - table.number;
    const choices = latest && unanswered <= 0 ? sent.choices : null;
    const wanted = choices && this.#seat !== null && this.#hint?.number === table.number;
    const hint = wanted ? (this.#hint?.move ?? null) : null;
    const names = { names: boardNames(table.seats), movers: moverNames(table, log) };
    const frame = { ...sent, ...names, choices, hint, fresh: Math.min(fresh, MAX_ANIMATED) };
    if (!sent.choices || unanswered <= 0 || unanswered > this.waiting.length) return frame;
    const [{ game }, waiting] = [this.board, this.waiting.slice(-unanswered)];
    const before = { ...frame, choices: sent.choices };
    const moves = game.module.nameMove(waiting.join(","), before, game.t);
    return { ...frame, waiting, caption: t("move.waiting", { moves }) };
  }

  /**
   * @param {State} state
   * @param {number} fresh
   */
  async #draw(state, fresh) {
    const sent = this.#viewOf(state);
    if (!sent) return;
    const frame = this.#frame(state, sent, fresh);
    this.store.update({ frame, notices: noticeTexts(state.table), missedFrom: this.#missedFrom });
    // A change that leaves the game alone must not upset a move that is being chosen.
    const signature = JSON.stringify([state.table.number, frame.seat, frame.names, !frame.choices]);
    if (signature === this.#drawn) return;
    this.#drawn = signature;
    await this.board.show(frame);
  }

  /**
   * @param {State} state
   * @param {number} fresh
   */
  #noteMissed({ log, tokens, resumed }, fresh) {
    const theirs = log.slice(log.length - fresh).filter((entry) => !tokens.has(entry.seat));
    if (theirs.length && (resumed || this.#wasHidden)) {
      this.#missedFrom = log.length - fresh;
      if (resumed || theirs.length > 1) toast(t("table.missed", { count: theirs.length }));
    } else if (theirs.length < fresh) {
      this.#missedFrom = Infinity;
    }
    this.#wasHidden = false;
  }

  /**
   * @param {State | null} before
   * @param {State} state
   */
  #announceTurn(before, { table, tokens }) {
    const seat = table.to_move;
    if (!before || seat === null || seat === before.table.to_move) return;
    if (!tokens.has(seat) || table.seats[seat].bot) return;
    const name = boardNames(table.seats)[seat];
    announce(tokens.size > 1 ? t("turn.of", { name }) : t("turn.yours"));
    sound("turn");
  }
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return milliseconds && new Promise((resolve) => setTimeout(resolve, milliseconds));
}
