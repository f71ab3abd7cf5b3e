// The analysis board's tree of variations, and the fields of a position's text.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp } from "./browser.js";

const tree = await importApp("analysis/tree.js");
const { readFields, writeFields, readGroups, withGroup } = await importApp("analysis/fields.js");

/** a b c, with x y in place of b, and z in place of y. */
function example() {
  const parents = { root: null, a: 0, b: 1, c: 2, x: 1, y: 4, z: 4 };
  const written = Object.entries(parents).map(([name, parent]) => ({
    parent,
    seat: null,
    events: [name],
  }));
  const root = tree.readTree(written);
  const named = (name) => tree.allNodes(root).find(({ events }) => events[0] === name);
  return { written, root, named };
}

const rowsOf = (root) =>
  tree
    .treeRows(root)
    .map(({ node, number, depth }) => `${">".repeat(depth)}${number}${node.events}`);

test("a tree is written as it was read", () => {
  const { written, root } = example();
  assert.deepEqual(tree.writeTree(root), written);
});

test("a variation is listed after the move in whose place it is played", () => {
  assert.deepEqual(rowsOf(example().root), ["1a", "2b", ">2x", ">3y", ">>3z", "3c"]);
});

test("steps follow a node's own line, and stop at its ends", () => {
  const { root, named } = example();
  assert.equal(tree.stepFrom(root, Infinity), named("c"));
  assert.equal(tree.stepFrom(named("x"), 5), named("y"));
  assert.equal(tree.stepFrom(named("z"), -Infinity), root);
  assert.deepEqual(tree.eventsTo(named("z")), ["root", "a", "x", "z"]);
});

test("a variation becomes the main line at every fork, also once saved", () => {
  const { root, named } = example();
  tree.makeMainLine(named("z"));
  const saved = tree.readTree(tree.writeTree(root));
  assert.deepEqual(rowsOf(saved), ["1a", "2x", ">2b", ">3c", "3z", ">3y"]);
});

test("removing a move takes what follows it", () => {
  const { root, named } = example();
  tree.removeNode(named("x"));
  assert.deepEqual(rowsOf(root), ["1a", "2b", "3c"]);
});

test("one seat's part of a field changes, and the rest of the text stays", () => {
  const fields = readFields("ingenious; players=2; racks=RG,?/BB; turn=1");
  const racks = withGroup(readGroups(fields.racks, 2), 0, []);
  assert.equal(writeFields({ ...fields, racks }), "ingenious; players=2; racks=/BB; turn=1");
});
