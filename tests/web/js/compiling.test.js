// A long wait is explained while, and only while, the server is compiling.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp, settle } from "./browser.js";

const { t } = await importApp("i18n.js");
const { explainCompiling } = await importApp("net/compiling.js");
const { messages } = await importApp("ui/toasts.js");

const shown = () => messages.state.toasts.map(({ text }) => text);

test("a wait for a bot says what is being compiled, until all is", async (context) => {
  context.mock.timers.enable();
  const now = { games: [{ name: "gizmos", ready: false }], bots_ready: false };
  const fetched = context.mock.method(globalThis, "fetch", async () => ({
    ok: true,
    json: async () => structuredClone(now),
  }));
  async function wait() {
    context.mock.timers.tick(1500);
    await settle();
  }

  explainCompiling("gizmos", true)();
  await wait();
  assert.equal(fetched.mock.callCount(), 0, "A short wait asks nothing.");

  const stop = explainCompiling("gizmos", true);
  await wait();
  assert.deepEqual(shown(), [t("preparing")]);
  now.games[0].ready = true;
  await wait();
  assert.deepEqual(shown(), [t("preparing.bots")]);
  stop();
  assert.deepEqual(shown(), []);

  now.bots_ready = true;
  explainCompiling("gizmos", true);
  for (let times = 0; times < 3; times++) await wait();
  assert.deepEqual([shown(), fetched.mock.callCount()], [[], 3]);
});
