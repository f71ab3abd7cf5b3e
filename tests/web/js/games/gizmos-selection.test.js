import assert from "node:assert/strict";
import { test } from "node:test";
import { cards, frameWith, outcome } from "./gizmos-fixtures.js";
import { loadGame } from "./load-game.js";

const g = await loadGame(
  "gizmos",
  "model/parts.js",
  "model/players.js",
  "model/selection.js",
  "board/animation.js",
  "board/keyboard.js",
);

const frame = frameWith({
  "build pump": outcome({ paid: "RBB" }),
  "reserve pump": null,
  "take BB": outcome({ direct: "BB", made: "BBK" }),
});
const selecting = (selection, shown = frame) => ({
  frame: shown,
  selection: { ...g.NO_SELECTION, ...selection },
});

test("parts are counted in the order of the colours", () => {
  assert.deepEqual(g.colourCounts("KRKB"), [
    ["R", 1],
    ["B", 1],
    ["K", 2],
  ]);
  assert.equal(g.storedParts(frame.position.players[0]), "RBBK");
});

test("each move belongs to the item that is selected for it", () => {
  const moves = ["build pump", "reserve pump", "take RBGY", "pick K", "invent", "skip"];
  const items = ["card:pump", "card:pump", "handful:RBGY", "handful:K", "inventor", null];
  assert.deepEqual(moves.map(g.itemOf), items);
});

test("a card is built rather than reserved, unless a hint says otherwise", () => {
  assert.equal(g.primaryMove(selecting({ item: "card:pump" })), "build pump");
  assert.equal(g.primaryMove(selecting(g.selectionFromHint("reserve pump"))), "reserve pump");
});

test("an unaffordable card can be selected, to see what is lacking", () => {
  assert.equal(g.lackingFor("card:ark", frame), "RRK");
  assert.ok(g.isSelectable("card:ark", frame));
  assert.ok(!g.isSelectable("card:top", frame));
});

test("nothing can be selected without choices", () => {
  assert.ok(!g.isSelectable("card:pump", { ...frame, choices: null }));
});

test("a card whose id is a property of every object lacks nothing", () => {
  assert.equal(g.lackingFor("card:constructor", frame), "");
});

test("the store previews what is paid, taken and produced", () => {
  const changes = (item) => g.COLOURS.map((colour) => g.storeChange(selecting({ item }), colour));
  assert.deepEqual(changes("card:pump"), [-1, -2, 0, 0, 0]);
  assert.deepEqual(changes("handful:BB"), [0, 4, 0, 0, 1]);
});

test("no more parts can be discarded than are held, or than must go", () => {
  const full = frameWith({ "discard R": null, "discard B": null }, { phase: "discard", amount: 2 });
  const allowed = (discards) =>
    g.COLOURS.filter((colour) => g.mayDiscard(colour, selecting({ discards }, full))).join("");
  assert.deepEqual(["", "R", "B", "RB"].map(allowed), ["RB", "B", "RB", ""]);
});

test("a hint to discard selects all its parts", () => {
  assert.equal(g.selectionFromHint("discard B,discard B,discard K").discards, "BBK");
});

test("rivals follow the viewer round the table, and a spectator has the first seat", () => {
  const position = { players: [{}, {}, {}, {}] };
  assert.deepEqual(g.rivalSeats({ seat: 2, position }), [3, 0, 1]);
  assert.deepEqual(g.rivalSeats({ seat: null, position }), [1, 2, 3]);
});

test("producers lie first, by the colour that sets them off", () => {
  const sorted = g.sortCards(["top", "pump", "ark", "kiln"], cards);
  assert.deepEqual(sorted, ["kiln", "pump", "ark", "top"]);
});

test("only a few moves that continue the log are animated", () => {
  const after = (fresh, ...moves) => ({ fresh, log: moves.map((move) => ({ move })) });
  const before = after(0, "take RR");
  assert.ok(g.canAnimate(before, after(1, "take RR", "invent")));
  assert.ok(!g.canAnimate(before, after(0, "take RR", "invent")));
  assert.ok(!g.canAnimate(before, after(1, "take BB", "invent")));
  assert.ok(!g.canAnimate(before, after(13, ...Array(14).fill("take RR"))));
});

test("an arrow prefers the item straight ahead to a nearer one aside, and skips hidden ones", () => {
  const item = (left, top, width = 50) => ({
    getBoundingClientRect: () => ({ left, top, width, right: left + width, bottom: top + 50 }),
  });
  const items = [item(0, 0), item(200, 0), item(60, 120), item(60, 0, 0)];
  const board = { querySelectorAll: () => items };
  const reached = (key) => items.indexOf(g.neighbour(board, items[0], key));
  assert.deepEqual(["ArrowRight", "ArrowDown", "ArrowLeft", "a"].map(reached), [1, 2, -1, -1]);
});
