// How the log's moves and notices are grouped, and which of them are new.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp } from "./browser.js";

const { logRows } = await importApp("table/log.js");
const { moverNames } = await importApp("table/names.js");
const { addedSince } = await importApp("table/board-driver.js");

const game = { module: { describe: ({ move }) => move } };
const entries = (...seats) => seats.map((seat, index) => ({ seat, move: `m${index + 1}` }));

function rows(log, more) {
  return logRows({ game, frame: { log, names: ["Ada", "Bo"] }, ...more });
}

function lines(log, notices) {
  return rows(log, { notices }).map(({ name, text }) => (name ? `${name}: ${text}` : text));
}

test("a name heads each run of one player's moves", () => {
  assert.deepEqual(lines(entries(0, 0, 1)), ["Ada: m1", "m2", "Bo: m3"]);
});

test("the moves that a game joins share a row, which leads to the last of them", () => {
  const joinEntries = (first, next) =>
    next.move === "m4" ? null : { move: first.move + next.move };
  const joining = { module: { ...game.module, joinEntries } };
  const told = rows(entries(0, 0, 0, 0, 1), { game: joining });
  assert.deepEqual(
    told.map(({ name, text, moves }) => [name, text, moves]),
    [
      ["Ada", "m1m2m3", 3],
      [undefined, "m4", 4],
      ["Bo", "m5", 5],
    ],
  );
});

test("a notice stands after its move, and breaks the run", () => {
  const notices = [
    { moves: 0, text: "joined" },
    { moves: 1, text: "left" },
  ];
  assert.deepEqual(lines(entries(0, 0), notices), ["joined", "Ada: m1", "left", "Ada: m2"]);
});

test("a notice from among moves that were taken back stands last", () => {
  assert.deepEqual(lines(entries(0), [{ moves: 4, text: "left" }]), ["Ada: m1", "left"]);
});

test("notices keep their order when a take-back erases the moves between them", () => {
  const notices = [
    { moves: 2, text: "left" },
    { moves: 1, text: "undone" },
  ];
  assert.deepEqual(lines(entries(0, 1), notices), ["Ada: m1", "left", "undone", "Bo: m2"]);
});

test("a move is credited to whoever had the seat when it was made", () => {
  const log = entries(1, 1, 1, 0, 1);
  const seats = ["Ada", "Bo"].map((name) => ({ name, person: true }));
  const movers = moverNames({ seats, stand_ins: [[], [1, 2, 4]] }, log);
  const names = logRows({ game, frame: { log, movers } }).map(({ name }) => name);
  assert.deepEqual(names, ["Bo", "Bo (bot)", "Bo", "Ada", "Bo (bot)"]);
});

test("moves made while the reader was away are marked", () => {
  const missed = rows(entries(0, 1, 1), { missedFrom: 1 }).map((row) => row.missed);
  assert.deepEqual(missed, [false, true, true]);
});

test("only a log that continues the last has new entries", () => {
  const log = entries(0, 1, 0);
  assert.equal(addedSince(log, log.slice(0, 1)), 2);
  assert.equal(addedSince(log, undefined), 0);
  assert.equal(addedSince(log.slice(0, 1), log), 0);
  assert.equal(addedSince(log, [{ move: "other" }]), 0);
});
