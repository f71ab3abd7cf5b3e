// Requests, their errors in words, and the tokens that this browser holds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp, settle } from "./browser.js";

const { t } = await importApp("i18n.js");
const { get } = await importApp("net/api.js");
const { AppError, errorMessage } = await importApp("net/errors.js");
const { copyTokens, saveTokens, tokensOf } = await importApp("net/tokens.js");

test("no answer, or a proxy's error page, means that the server is unreachable", async (context) => {
  for (const answer of [
    () => Promise.reject(new TypeError()),
    async () => new Response("<html>", { status: 502 }),
  ]) {
    context.mock.method(globalThis, "fetch", answer);
    await assert.rejects(get("/app/server"), { code: "unreachable" });
  }
});

test("a request that came too fast is tried three times, as late as the server asks", async (context) => {
  context.mock.timers.enable();
  const fetched = context.mock.method(globalThis, "fetch", async () => ({
    headers: new Headers({ "Retry-After": "2" }),
    json: async () => ({ code: "too_fast" }),
  }));
  const refused = assert.rejects(get("/app/server"), { code: "too_fast" });
  for (const [milliseconds, calls] of [
    [0, 1],
    [1999, 1],
    [1, 2],
    [2000, 3],
  ]) {
    context.mock.timers.tick(milliseconds);
    await settle();
    assert.equal(fetched.mock.callCount(), calls);
  }
  await refused;
});

test("an error's cause is translated with it", () => {
  const params = {
    number: 3,
    text: "x",
    reason: "In English.",
    reason_code: "not_a_move",
    reason_text: "x",
  };
  const message = errorMessage(new AppError("bad_event", params), t);
  assert.equal(message, "The record goes wrong at event 3, x. x is not a move.");
});

test("an unknown name is answered with the known ones", () => {
  const params = { name: "winner", value: '"foo"', known: "lowest, total or highest" };
  assert.equal(
    errorMessage(new AppError("unknown_value", params), t),
    'The option “winner” cannot be "foo". Choose lowest, total or highest.',
  );
});

test("a code that only a newer server knows keeps the server's words", () => {
  assert.equal(errorMessage(new AppError("brand_new", {}, "Its words."), t), "Its words.");
  assert.equal(errorMessage(new TypeError("a bug"), t), t("error.unexpected"));
});

test("a table's id is never taken for a property of every object", () => {
  for (const id of ["constructor", "__proto__"]) assert.deepEqual(tokensOf(id), { tokens: [] });
});

test("a rematch takes the last table's tokens, unless it has its own", () => {
  saveTokens("old", { tokens: ["a"] });
  saveTokens("moved", { tokens: ["b"] });
  for (const next of ["new", "moved"]) copyTokens("old", next);
  assert.deepEqual([tokensOf("new").tokens, tokensOf("moved").tokens], [["a"], ["b"]]);
});
