// Runs of moves that are one decision or one turn: how they are chosen, named and told.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp } from "../browser.js";
import { frameWith, outcome } from "./gizmos-fixtures.js";

const { turnsSince } = await importApp("games/gizmos/model/turns.js");
const selections = await importApp("games/gizmos/model/selection.js");
const { decisionAt } = await importApp("coach/decisions.js");

const effects = outcome({ causes: [], spilled: [] });
const log = [
  [1, "invent"],
  [0, "take RR"],
  [1, "build ark"],
  [1, "pick G"],
  [1, "pick K"],
  [1, "discard R"],
  [1, "discard R"],
  [2, "reserve top"],
].map(([seat, move]) => ({ seat, move, effects }));

for (const seat of [0, null]) {
  test(`seat ${seat} is told each rival's whole turn, with its picks and returns joined`, () => {
    const turns = turnsSince({ log, seat, names: ["Ada", "Bo", "Cy"] });
    assert.deepEqual(
      turns.map((turn) => turn.map(({ move }) => move)),
      [["build ark", "pick GK", "discard RR"], ["reserve top"]],
    );
  });
}

test("picks add up, and one too many takes the place of the last", () => {
  const frame = frameWith({}, { phase: "pick", amount: 2 });
  let selection = selections.NO_SELECTION;
  const picks = [..."RRK"].map((colour) => {
    selection = selections.selectionWith(`handful:${colour}`, { frame, selection });
    return selection.picks;
  });
  assert.deepEqual(picks, ["R", "RR", "RK"]);
  assert.equal(selections.selectionFromHint("pick K,pick R").picks, "KR");
});

test("any move of a decision leads to its cost, its luck and its ends", () => {
  const verdict = (moves, cost, luck) => ({ played: { moves }, cost, luck });
  const run = [
    [0, 0],
    [0.2, 0],
    [0, 0.1],
  ].map((each) => verdict(["a", "b", "c"], ...each));
  const review = { moves: [verdict(undefined, 0.5, 0.5), ...run] };
  for (const made of [1, 2, 3]) {
    const { cost, luck, from, to } = decisionAt(review, made);
    assert.deepEqual([cost, luck, from, to], [0.2, 0.1, 1, 4]);
  }
  assert.equal(decisionAt(review, 4), undefined);
});
