// What a live table's page does with each state from the server, and with moves, hints and undo.

import { movesOf } from "../coach/decisions.js";
import { withCompileNotice } from "../games.js";
import { t } from "../i18n.js";
import { explainCompiling } from "../net/compiling.js";
import { copyTokens } from "../net/tokens.js";
import { saveWaitingMoves, waitingMoves } from "../net/waiting-moves.js";
import { sound } from "../ui/sound.js";
import { Store } from "../ui/store.js";
import { announce, attempt, messages, toast } from "../ui/toasts.js";
import { postAsSeat } from "./actions.js";
import { BoardDriver } from "./board-driver.js";
import { announceMessages } from "./chat.js";
import { Playback } from "./playback.js";
import { localSeats } from "./seats.js";
import { alertToChanges, noticesSince } from "./turn-alerts.js";

/** @import { Hint, Hints } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { LiveTable } from "../net/live-table.js" */
/** @import { State } from "../net/types.js" */
/** @import { Frame } from "../types.js" */

/**
 * `latest` is the server's last word. The rest waits for the board, which may still be showing
 * earlier moves. `won` is true if someone at this screen has won since the page was opened.
 * @typedef {Store<{latest: State, shown?: State, won?: boolean, hints?: {frame: Frame, hints: Hint[]} | null}>} TableStore
 */

// A move that is answered sooner than this is never shown as waiting.
const WAITING_MS = 500;

/** @param {State} state */
const isBotDue = ({ table }) => table.to_move !== null && table.seats[table.to_move].bot !== null;

export class TableController {
  #sending = false;
  #endBotWait = () => {};
  /** @type {Hints | null} */
  #hints = null;

  /**
   * @param {Game} game
   * @param {LiveTable} live
   * @param {State} first
   * @param {AbortSignal} signal
   */
  constructor(game, live, first, signal) {
    this.live = live;
    /** @type {TableStore} */
    this.store = new Store({ latest: first });
    this.wasOver = first.table.over;
    this.board = new BoardDriver(game);
    this.playback = new Playback(this.board, signal, (shown) => this.#onShown(shown));
    this.#resume(first);
    this.#waitForBot(first);
    signal.addEventListener("abort", () => this.#endBotWait());
  }

  /** @param {State} state */
  update(state) {
    const [{ table }, { latest }] = [state, this.store.state];
    this.store.update({ latest: state });
    // Reasons speak of the player's secrets, so none may stay on the page.
    if (this.#hints?.number !== table.number) this.store.update({ hints: null });
    if (table.rematch) copyTokens(table.id, table.rematch);
    alertToChanges(this.board.game.title, latest, state);
    announceMessages(latest, state);
    this.playback.add(state);
    if (table.number !== latest.table.number || isBotDue(state) !== isBotDue(latest)) {
      this.#waitForBot(state);
    }
    const agreed = noticesSince(latest, state).findLast(({ kind }) => kind === "hints_agreed");
    const asker = agreed?.seat === table.to_move && localSeats(state).includes(agreed.seat);
    if (asker && table.hints) attempt(() => this.askForHint());
  }

  /**
   * Sends the moves of one decision in turn. They are stored until the server has answered.
   * @param {string[]} moves
   * @param {number} [number] of the position that the first answers
   */
  async play(moves, number = this.playback.shown?.table.number ?? 0) {
    if (this.#sending) return false;
    const { playback, live } = this;
    this.#sending = true;
    saveWaitingMoves(live.id, { number, moves });
    playback.inputFrom = number + moves.length;
    const showWaiting = () => {
      playback.waiting = moves;
      playback.redraw();
      announce(t("move.waiting.spoken"));
    };
    const slow = setTimeout(showWaiting, messages.state.offline ? 0 : WAITING_MS);
    const played = await attempt(async () => {
      for (const [index, move] of moves.entries()) await live.play(number + index, move);
    }, this.board.game.t);
    clearTimeout(slow);
    this.#sending = false;
    saveWaitingMoves(live.id, null);
    playback.waiting = [];
    if (!played) {
      playback.inputFrom = 0;
      sound("refuse");
      playback.redraw();
    }
    return played;
  }

  /**
   * Sends the moves that were still waiting when the page was last closed.
   * @param {State} first
   */
  async #resume({ table }) {
    const waiting = waitingMoves(table.id);
    if (!waiting) return;
    if (!(await this.play(waiting.moves, waiting.number))) toast(t("move.dropped"), "error");
    else if (table.number < waiting.number + waiting.moves.length) toast(t("move.sent"));
  }

  async askForHint() {
    const state = this.store.state.latest;
    const seat = state.table.to_move;
    if (seat === null) return;
    if (!state.table.hints) return postAsSeat(state, seat, "proposals", { kind: "hints" });
    const sent = await withCompileNotice(this.board.game, postAsSeat(state, seat, "hint"), true);
    this.#hints = sent;
    this.suggest(movesOf(sent.hints[0]));
  }

  /** @param {string | null} move */
  suggest(move) {
    const number = this.#hints?.number;
    this.playback.suggest(move === null || number === undefined ? null : { number, move });
  }

  /** @param {State} state */
  #waitForBot(state) {
    this.#endBotWait();
    if (isBotDue(state)) this.#endBotWait = explainCompiling(state.table.game, true);
  }

  /** @param {State} shown */
  #onShown(shown) {
    const [{ over, ranks, number }, { frame }] = [shown.table, this.board];
    if (over && !this.wasOver) {
      sound("end");
      this.store.update({ won: localSeats(shown).some((seat) => ranks?.[seat] === 1) });
    }
    this.wasOver = over;
    const hints = this.#hints?.number === number ? this.#hints.hints : [];
    const open = frame?.hint && hints.length > 0 && !this.playback.store.state.curtain;
    this.store.update({ shown, hints: open ? { frame, hints } : null });
  }
}
