// Which moves a review compares, and which seats share a line of its graph.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp } from "./browser.js";

const { teamsIn } = await importApp("coach/graph.js");
const { candidatesOf } = await importApp("coach/move-review.js");

function compared(cost, kind, tried = null) {
  const review = { unit: "chance", moves: [{ played: { move: "a" }, best: { move: "b" }, cost }] };
  const candidates = candidatesOf({ frame: { log: [] }, review, kind, tried });
  return candidates.map(({ label, picked }) => (picked ? `[${label}]` : label));
}

test("the better move is offered only where the played one cost something", () => {
  assert.deepEqual(compared(0.1, "best"), ["Played", "[Better]"]);
  assert.deepEqual(compared(0.009, "best"), ["[Played, and as good as the best found]"]);
  assert.deepEqual(compared(0, "best"), ["[Played, and the best found]"]);
  assert.deepEqual(compared(0.1, "tried", { move: "c" }), ["Played", "Better", "[Your try]"]);
});

test("partners share a line, and the followed seat's comes first", () => {
  const curve = [
    [0.5, 0.5, 0.5, 0.5],
    [0.6, 0.4, 0.6, 0.4],
  ];
  assert.deepEqual(teamsIn(curve, 3), [
    [3, 1],
    [0, 2],
  ]);
});
