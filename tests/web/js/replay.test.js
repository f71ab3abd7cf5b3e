// What replays and reviews rest on: the opened records, and requests that are tried again.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp, settle } from "./browser.js";

const { AppError } = await importApp("net/errors.js");
const { keepRecord, keptRecord } = await importApp("replay/opened.js");
const { withRetries } = await importApp("replay/retry.js");
const { writeStored } = await importApp("storage.js");
const { messages } = await importApp("ui/toasts.js");

const refusal = (code, status) => Object.assign(new AppError(code), { status });
const forever = new AbortController().signal;

/** A request that fails in each of these ways, and is then answered. */
function failing(...errors) {
  return async () => (errors.length ? Promise.reject(errors.shift()) : "answer");
}

async function pass(timers, waits) {
  for (let wait = 0; wait < waits; wait++) {
    await settle();
    timers.tick(5000);
  }
}

test("each opened record keeps its own key, and the one without a key still opens", () => {
  writeStored("record", { game: "lone" });
  const keys = ["one", "two"].map((game) => keepRecord({ game }));
  assert.deepEqual(
    [...keys, undefined].map((key) => keptRecord(key).game),
    ["one", "two", "lone"],
  );
});

test("the oldest records give way to a large one, and then say so", () => {
  const [old, large] = ["small", "x".repeat(1_000_000)].map((game) => keepRecord({ game }));
  assert.throws(() => keptRecord(old), { code: "no_record" });
  assert.equal(keptRecord(large).game.length, 1_000_000);
});

test("a lost, busy or failed request is sent until it is answered", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const errors = [new AppError("unreachable"), refusal("busy", 429), refusal("other", 503)];
  const answer = withRetries(failing(...errors), forever);
  await settle();
  assert.equal(messages.state.offline, true);
  await pass(mock.timers, errors.length);
  assert.equal(await answer, "answer");
  assert.equal(messages.state.offline, false);
});

test("a refusal, the last try, or losing interest ends the tries", async () => {
  await assert.rejects(withRetries(failing(refusal("bad_event", 400)), forever), /bad_event/);
  await assert.rejects(withRetries(failing(refusal("busy", 429)), forever, 1), /busy/);
  const interest = new AbortController();
  const answer = withRetries(failing(refusal("busy", 429)), interest.signal);
  await settle();
  interest.abort();
  assert.equal(await answer, null);
});
