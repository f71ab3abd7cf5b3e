// Tables, seats and rematches in this browser's storage, when answers are lost.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { importApp } from "./browser.js";

const { claimSeat, finishClaims, openTable, tokenForInvite } = await importApp("net/claims.js");
const { addToken, copyTokens, forgetTable, knownTables, saveTokens, tokensOf } =
  await importApp("net/tokens.js");

beforeEach(() => localStorage.clear());

/** A server that hears every request, and whose answers to some, by their count, are lost. */
function serve(context, ...lost) {
  const heard = [];
  context.mock.method(globalThis, "fetch", async (_, { body }) => {
    const { key, token } = JSON.parse(body);
    if (lost.includes(heard.push(key ?? token))) throw new TypeError();
    return Response.json({ id: key, invite: "inv", owner: "own", token });
  });
  return heard;
}

for (const lost of [1, 2, 3]) {
  test(`starting again after answer ${lost} is lost goes on with the same table`, async (context) => {
    const heard = serve(context, lost);
    const start = () => openTable("/api/tables", {}, [{ name: "Ada" }, { name: "Bo" }]);
    await assert.rejects(start(), { code: "unreachable" });
    const id = await start();
    assert.deepEqual([...new Set(heard)], [id, ...tokensOf(id).tokens]);
    assert.equal(tokensOf(id).tokens.length, 2);
    assert.notEqual(await start(), id);
  });
}

test("a claim whose answer was lost is finished when the table is opened", async (context) => {
  serve(context, 1);
  const token = tokenForInvite("inv");
  await assert.rejects(claimSeat("t", { invite: "inv", name: "", token }));
  assert.equal(tokenForInvite("inv"), token);
  await finishClaims("t");
  assert.deepEqual(tokensOf("t"), { tokens: [token] });
  assert.notEqual(tokenForInvite("inv"), token);
});

test("a claim that was refused is not sent again", async (context) => {
  const refuse = async () => Response.json({ code: "table_full" }, { status: 409 });
  const fetched = context.mock.method(globalThis, "fetch", refuse);
  await assert.rejects(claimSeat("t", { token: "mine" }), { code: "table_full" });
  await finishClaims("t");
  assert.equal(fetched.mock.callCount(), 1);
});

test("a rematch that was removed comes back only when it is asked for", () => {
  saveTokens("old", { tokens: ["a"] });
  copyTokens("old", "next");
  forgetTable("next");
  copyTokens("old", "next");
  addToken("old", "b");
  assert.deepEqual(knownTables(), [{ id: "old", tokens: ["a", "b"] }]);
  copyTokens("old", "next", true);
  addToken("old", "c");
  assert.deepEqual(tokensOf("next").tokens, ["a", "b", "c"]);
});
