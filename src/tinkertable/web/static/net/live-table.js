// A live table: joins what the socket sends into whole states, and delivers moves exactly once.

import { AppError } from "./errors.js";
import { Socket } from "./socket.js";
import { dropTokens, tokensOf } from "./tokens.js";

/** @import { Api, Frame, StateMessage } from "#server/api" */
/** @import { State } from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} onState
 * @property {(connected: boolean) => void} onConnection
 * @property {() => void} onSeatLost a seat of ours has gone to another device
 * @property {(error: AppError) => void} onError
 */

export class LiveTable {
  /** @type {State | null} */
  #state = null;
  /** @type {string[]} */
  #offered = [];
  /** @type {Map<number, {message: object, resolve: (number: number) => void, reject: (why: AppError) => void}>} */
  #unanswered = new Map();
  #lastId = 0;
  #greeted = false;

  /**
   * @param {string} id
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(id, listener, signal) {
    this.id = id;
    this.listener = listener;
    this.socket = new Socket(
      `/api/tables/${id}/socket`,
      {
        hello: () => this.#hello(),
        onMessage: (message) => this.#receive(message),
        onLost: () => listener.onConnection(false),
        onEnd: (code) => listener.onError(new AppError(code)),
      },
      signal,
    );
  }

  /**
   * Plays a move, however many connections that takes, and gives the table's next number.
   * @param {number} number
   * @param {string} move
   * @returns {Promise<number>}
   */
  play(number, move) {
    this.#lastId += 1;
    const message = { type: "move", id: this.#lastId, number, move };
    return new Promise((resolve, reject) => {
      this.#unanswered.set(message.id, { message, resolve, reject });
      this.socket.request(message);
    });
  }

  #hello() {
    this.#greeted = false;
    this.#offered = tokensOf(this.id).tokens;
    return {
      type: "hello",
      frames: true,
      tokens: this.#offered,
      number: this.#state?.table.number,
    };
  }

  /** @param {Api["socket"]} message */
  #receive(message) {
    const id = ("id" in message && message.id) || 0;
    const waiting = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    if (message.type === "state") this.#update(message);
    else if (message.type === "done") waiting?.resolve(message.number);
    else if (message.type === "refused") {
      waiting?.reject(new AppError(message.code, message.params, message.message));
    }
  }

  /** @param {StateMessage} message */
  #update({ table, held, frames, public: spectators, chat, can_abort: canAbort }) {
    const [before, first] = [this.#state, frames[0]];
    if (first.log_from > (before?.log.length ?? 0)) {
      this.#state = null;
      this.socket.connect();
      return;
    }
    const log = [...(before?.log.slice(0, first.log_from) ?? []), ...first.log];
    const { components, laid = [], options = {} } = { ...before?.frames[0], ...first };
    const resumed = !this.#greeted && before !== null;
    const whole = (/** @type {Frame} */ frame) => ({ ...frame, log, components, laid, options });
    this.#state = {
      table,
      tokens: this.#tokensBySeat(held),
      frames: frames.map(whole),
      public: spectators && whole(spectators),
      shared: this.#offered.length > 1 || Boolean(tokensOf(this.id).shared),
      log,
      chat: chat ?? before?.chat ?? { messages: [], muted: [] },
      canAbort,
      received: Date.now(),
      resumed,
    };
    if (!this.#greeted) {
      this.#greeted = true;
      this.listener.onConnection(true);
      for (const { message } of this.#unanswered.values()) this.socket.request(message);
    }
    this.listener.onState(this.#state);
  }

  /** @param {(number | null)[]} held */
  #tokensBySeat(held) {
    const tokens = new Map();
    for (const [index, seat] of held.entries()) {
      if (seat !== null) tokens.set(seat, this.#offered[index]);
    }
    const ended = this.#offered.filter((_, index) => held[index] === null);
    if (dropTokens(this.id, ended)) this.listener.onSeatLost();
    return tokens;
  }
}
