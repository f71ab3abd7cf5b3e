// What a live table's page does with each state from the server, and with moves, hints and undo.

import { copyTokens } from "../net/tokens.js";
import { sound } from "../ui/sound.js";
import { Store } from "../ui/store.js";
import { attempt } from "../ui/toasts.js";
import { postAsSeat } from "./actions.js";
import { BoardDriver } from "./board-driver.js";
import { Playback } from "./playback.js";
import { localSeats } from "./seats.js";
import { alertToChanges } from "./turn-alerts.js";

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

export class TableController {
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
  }

  /** @param {State} state */
  update(state) {
    const [{ table }, { latest }] = [state, this.store.state];
    this.store.update({ latest: state });
    // Reasons speak of the player's secrets, so none may stay on the page.
    if (this.#hints?.number !== table.number) this.store.update({ hints: null });
    if (table.rematch) copyTokens(table.id, table.rematch);
    alertToChanges(this.board.game.title, latest, state);
    this.playback.add(state);
  }

  /** @param {string[]} moves */
  async play(moves) {
    const { playback } = this;
    let number = playback.shown?.table.number ?? 0;
    playback.inputFrom = number + moves.length;
    const played = await attempt(async () => {
      for (const move of moves) number = await this.live.play(number, move);
    }, this.board.game.t);
    if (!played) {
      playback.inputFrom = 0;
      sound("refuse");
      playback.redraw();
    }
    return played;
  }

  async askForHint() {
    const state = this.store.state.latest;
    const seat = state.table.to_move;
    if (seat === null) return;
    if (!state.table.hints) return postAsSeat(state, seat, "proposals", { kind: "hints" });
    const sent = await postAsSeat(state, seat, "hint");
    this.#hints = sent;
    this.suggest(sent.move);
  }

  /** @param {string | null} move */
  suggest(move) {
    const number = this.#hints?.number;
    this.playback.suggest(move === null || number === undefined ? null : { number, move });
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
    this.store.update({ shown, hints: frame?.hint && hints.length ? { frame, hints } : null });
  }
}
