// A live table over a socket that fails: reconnecting, catching up, and moves sent once.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { importApp } from "./browser.js";

const { LiveTable } = await importApp("net/live-table.js");
const { saveTokens, tokensOf } = await importApp("net/tokens.js");

let sockets;
let events;
let live;
let leaving;

globalThis.WebSocket = class {
  static OPEN = 1;
  sent = [];

  constructor() {
    sockets.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.readyState = 3;
  }
};

function accept() {
  Object.assign(sockets.at(-1), { readyState: WebSocket.OPEN }).onopen();
}

function receive(message) {
  sockets.at(-1).onmessage({ data: JSON.stringify(message) });
}

function receiveState(log_from, log, { held = [0], ...first } = {}) {
  const table = { number: log_from + log.length };
  receive({ type: "state", table, held, frames: [{ log_from, log, ...first }] });
}

function drop(code = 1006) {
  sockets.at(-1).onclose({ code });
}

/** Lets time pass until the next socket is opened, and gives the milliseconds that took. */
function waitForRetry() {
  const count = sockets.length;
  let waited = 0;
  for (; sockets.length === count && waited < 60000; waited += 25) mock.timers.tick(25);
  return waited;
}

beforeEach(() => {
  mock.timers.enable();
  mock.method(Math, "random", () => 1);
  // The heartbeat is left out, as it would also reconnect.
  mock.method(globalThis, "setInterval", () => 0);
  saveTokens("t1", { tokens: ["mine"] });
  [sockets, leaving] = [[], new AbortController()];
  events = { onState: [], onConnection: [], onSeatLost: [], onError: [] };
  const listeners = Object.entries(events).map(([name, calls]) => [
    name,
    (value) => calls.push(value),
  ]);
  live = new LiveTable("t1", Object.fromEntries(listeners), leaving.signal);
  accept();
  receiveState(0, ["a", "b"], { options: { rules: "basic" } });
});

afterEach(() => {
  leaving.abort();
  mock.restoreAll();
  mock.timers.reset();
});

test("each message's entries are joined to the log, which a take-back cuts", () => {
  receiveState(2, ["c"]);
  receiveState(1, ["d"]);
  assert.deepEqual(
    events.onState.map(({ log }) => log.join("")),
    ["ab", "abc", "ad"],
  );
  assert.deepEqual(events.onState.at(-1).frames[0].options, { rules: "basic" });
});

test("a new socket says the last number seen, and its first state counts as resumed", () => {
  drop();
  waitForRetry();
  accept();
  assert.deepEqual(sockets[1].sent, [{ type: "hello", frames: true, tokens: ["mine"], number: 2 }]);
  receiveState(2, ["c"]);
  receiveState(3, ["d"]);
  assert.deepEqual(
    events.onState.map(({ resumed }) => resumed),
    [false, true, false],
  );
  assert.deepEqual(events.onConnection, [true, false, true]);
});

test("a gap in the log asks for all of it again", () => {
  receiveState(5, ["f"]);
  accept();
  assert.deepEqual([events.onState.length, sockets[1].sent[0].number], [1, undefined]);
});

test("retries wait twice as long each time, up to a limit, until the server is heard", () => {
  const retry = () => {
    drop();
    return waitForRetry();
  };
  assert.deepEqual(Array.from({ length: 6 }, retry), [250, 500, 1000, 2000, 4000, 4000]);
  accept();
  receive({ type: "refused", code: "too_many_sockets" });
  assert.equal(retry(), 4000);
  accept();
  receiveState(2, []);
  assert.equal(retry(), 250);
});

test("a socket that does not answer a ping on waking is replaced", () => {
  dispatchEvent(new Event("online"));
  assert.deepEqual(sockets[0].sent.at(-1), { type: "ping" });
  assert.equal(waitForRetry(), 4000 + 250);
});

test("a move is sent on each new socket until it is answered", async () => {
  const played = live.play(2, "c");
  for (const moves of [1, 0]) {
    drop();
    waitForRetry();
    accept();
    receiveState(2, []);
    assert.deepEqual(sockets.at(-1).sent.slice(1), moves ? sockets[0].sent.slice(1) : []);
    receive({ type: "done", id: sockets[0].sent[1].id, number: 3 });
  }
  assert.equal(await played, 3);
});

test("a refused move fails with the server's code", async () => {
  const played = live.play(1, "c");
  receive({ type: "refused", id: sockets[0].sent[1].id, code: "stale_number" });
  await assert.rejects(played, { code: "stale_number" });
});

test("the token of a seat that has moved is forgotten", () => {
  receiveState(2, [], { held: [null] });
  assert.deepEqual([tokensOf("t1").tokens, events.onSeatLost.length], [[], 1]);
});

test("a deleted table is an error, and is not tried again", () => {
  drop(4404);
  waitForRetry();
  assert.deepEqual([events.onError[0].code, sockets.length], ["no_table", 1]);
});
