// A socket that stays up: it finds out when it is dead, and reconnects.

const HEARTBEAT_MS = 15000;
const ANSWER_MS = 4000;
const FIRST_ANSWER_MS = 12000;
const MAX_RETRY_MS = 4000;

/** @type {Record<number, string>} */
const FINAL_CLOSES = { 4400: "malformed", 4404: "no_table", 4409: "table_damaged" };

/**
 * @typedef {object} Listener
 * @property {() => object} hello what to say first on each new socket
 * @property {(message: any) => void} onMessage
 * @property {() => void} onLost
 * @property {(code: string) => void} onEnd
 */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #deadline = 0;
  #retry = 0;
  #ended = false;

  /**
   * @param {string} path
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(path, listener, signal) {
    this.address = `${location.origin.replace(/^http/, "ws")}${path}`;
    this.listener = listener;
    const heartbeat = setInterval(() => this.probe(), HEARTBEAT_MS);
    // A phone that has slept may hold a socket that looks open and leads nowhere.
    for (const waking of ["visibilitychange", "online", "pageshow", "focus"]) {
      addEventListener(waking, () => this.probe(), { signal });
    }
    signal.addEventListener("abort", () => {
      clearInterval(heartbeat);
      this.#ended = true;
      this.#disconnect();
    });
    this.connect();
  }

  connect() {
    this.#disconnect();
    if (this.#ended) return;
    const socket = new WebSocket(this.address);
    this.#socket = socket;
    this.#expectAnswer(FIRST_ANSWER_MS);
    socket.onopen = () => socket.send(JSON.stringify(this.listener.hello()));
    socket.onclose = ({ code }) => this.#closed(code);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      // A server that only turns us away is no reason to reconnect faster.
      if (message.type !== "refused") this.#failures = 0;
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      this.listener.onMessage(message);
    };
  }

  /**
   * Sends a message that will be answered. It is dropped if the socket is down.
   * @param {object} message
   */
  request(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer(ANSWER_MS);
  }

  probe() {
    if (this.#socket) this.request({ type: "ping" });
    else this.connect();
  }

  /** @param {number} within */
  #expectAnswer(within) {
    this.#deadline ||= setTimeout(() => this.#closed(0), within);
  }

  /** @param {number} code */
  #closed(code) {
    this.#disconnect();
    if (code in FINAL_CLOSES) {
      this.#ended = true;
      this.listener.onEnd(FINAL_CLOSES[code]);
      return;
    }
    this.listener.onLost();
    // Chance spreads out the browsers that come back to a restarted server.
    const pause = Math.min(250 * 2 ** this.#failures, MAX_RETRY_MS) * (0.5 + Math.random() / 2);
    this.#failures += 1;
    this.#retry = setTimeout(() => this.connect(), pause);
  }

  #disconnect() {
    clearTimeout(this.#deadline);
    clearTimeout(this.#retry);
    this.#deadline = 0;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
  }
}
