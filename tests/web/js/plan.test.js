// Plans for a new game: what is remembered, who sits where, and what the server is asked.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { importApp } from "./browser.js";

const { describeOpponents, lastPlan, levelOf, presetOf, savePlan, startGame, withLevel } =
  await importApp("start/plan.js");
const { tokensOf } = await importApp("net/tokens.js");

const GAME = {
  name: "demo",
  players: [2, 3],
  options: [
    { name: "rules", values: ["basic", "published"] },
    { name: "cards", values: ["standard"], upload: true },
  ],
};
const OFFERED = {
  default_bot: "beginner",
  bots: [{ name: "beginner", level: true }, { name: "club", level: true }, { name: "random" }],
};
const seats = (...whos) => whos.map((who) => ({ who }));

beforeEach(() => localStorage.clear());

test("the first plan is me against the default bot", () => {
  const options = { rules: "basic", cards: "standard" };
  assert.deepEqual(lastPlan(GAME, OFFERED), {
    seats: seats("me", "beginner"),
    shuffle: true,
    options,
    clock: null,
    rated: false,
  });
});

test("a plan is stored and read in the form that browsers already hold", () => {
  const rest = { shuffle: false, options: { rules: "published", cards: [{ id: "own" }] } };
  savePlan(GAME, { seats: seats("club", "me"), ...rest });
  const stored = JSON.parse(localStorage.getItem("tinkertable.plan.demo"));
  assert.deepEqual(stored, { chairs: seats("club", "me"), ...rest });
  assert.deepEqual(lastPlan(GAME, OFFERED), {
    ...{ seats: seats("club", "me"), clock: null, rated: false },
    ...rest,
  });
});

test("what the server no longer offers leaves the plan", () => {
  for (const old of [seats("me", "retired"), seats("me")]) {
    savePlan(GAME, { seats: old, options: { rules: "gone", extra: 1 } });
    const plan = lastPlan(GAME, OFFERED);
    assert.deepEqual(plan.seats, seats("me", "beginner"));
    assert.deepEqual(plan.options, { rules: "basic", cards: "standard" });
  }
});

test("a plan has a level only if all its bots are of that level", () => {
  const level = (...whos) => levelOf({ seats: seats(...whos) }, OFFERED);
  assert.equal(level("me", "club", "club"), "club");
  assert.equal(level("me", "club", "beginner"), undefined);
  assert.equal(level("me", "random"), undefined);
  const raised = withLevel({ seats: seats("me", "beginner", "friend") }, "club");
  assert.deepEqual(raised.seats, seats("me", "club", "friend"));
});

test("opponents are named, or counted where their level is shown", () => {
  const plan = { seats: seats("me", "club", "club", "friend") };
  assert.equal(describeOpponents(plan, true), "with 2 bots and a friend");
  assert.equal(
    describeOpponents({ seats: seats("here", "random") }, false),
    "a guest and Random bot",
  );
  assert.equal(describeOpponents({ seats: seats("me") }, false), "on your own");
});

test("a preset is known by the options in which the presets differ", () => {
  const presets = ["basic", "published"].map((rules) => ({ options: { rules, teams: false } }));
  assert.equal(presetOf(presets, { rules: "published", teams: true }), presets[1]);
  assert.equal(presetOf(presets, { rules: "other", teams: false }), undefined);
});

for (const [shuffle, order, seat] of [
  [true, ["person", "club", "person"], undefined],
  [false, ["club", "person", "person"], 2],
]) {
  test(`starting ${shuffle ? "with" : "without"} a drawn order claims only my seat`, async (context) => {
    const sent = [];
    context.mock.method(globalThis, "fetch", async (path, { body }) => {
      if (path === "/app/player") return Response.json({ player: null });
      sent.push(JSON.parse(body));
      return Response.json({ id: "t1", invite: "inv", owner: "own", token: "mine" });
    });
    await startGame(GAME, { seats: seats("club", "friend", "me"), shuffle, options: {} });
    assert.deepEqual([sent.length, sent[0].seats, sent[1].seat], [2, order, seat]);
    assert.deepEqual(tokensOf("t1"), { tokens: ["mine"], invite: "inv", owner: "own" });
    assert.equal(location.hash, "#/t/t1");
  });
}

test("a friend who is challenged is held the seat that the plan gives them", async (context) => {
  const fetched = context.mock.method(globalThis, "fetch", async () =>
    Response.json({ id: "t2", invite: "inv", owner: "own", token: "mine" }),
  );
  const planned = [...seats("me", "friend"), { who: "friend", player: "bo" }];
  await startGame(GAME, { seats: planned, shuffle: false, options: {} });
  const [path, { body }] = fetched.mock.calls.at(-1).arguments;
  assert.deepEqual(
    [path, JSON.parse(body)],
    ["/app/tables/t2/challenges", { player: "bo", seat: 2 }],
  );
});
