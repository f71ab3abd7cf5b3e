import assert from "node:assert/strict";
import { test } from "node:test";
import { choicesFor, selectionFor } from "./ingenious-fixtures.js";
import { loadGame } from "./load-game.js";

const { LegalPlacements, pointsLost, readMove, writeMove, cellsWithin, keyAction, startOnBoard } =
  await loadGame(
    "ingenious",
    "model/choices.js",
    "model/notation.js",
    "model/geometry.js",
    "board/keyboard.js",
  );

const moveOf = ({ placement }) => placement && writeMove(placement);

function aimed(tile, cell, choices) {
  const selection = selectionFor([tile, "PP"], choices);
  selection.select(0);
  selection.aim(cell, true);
  return selection;
}

test("a placement is written by colour, and a double by cell", () => {
  assert.equal(writeMove(readMove("place G:h5 R:h4")), "place R:h4 G:h5");
  assert.equal(writeMove(readMove("place B:h10 B:h9")), "place B:h9 B:h10");
  assert.deepEqual(readMove("swap"), []);
});

test("a tile fits a free pair either way round, and nowhere else", () => {
  const legal = new LegalPlacements(choicesFor(["h8", "i8", "f8"]));
  assert.ok(legal.allows(readMove("R:h8 G:i8")) && legal.allows(readMove("R:i8 G:h8")));
  assert.ok(!legal.allows(readMove("R:h8 G:g8")));
});

test("where a tile must score, one half must have the colour that its cell needs", () => {
  const legal = new LegalPlacements(choicesFor(["h8", "i8"], { needs: { h8: "RB" } }));
  assert.ok(legal.allows(readMove("B:h8 G:i8")));
  assert.ok(!legal.allows(readMove("G:h8 B:i8")));
});

const LINES = ["R h8 h5 3", "R h8 g8 1", "G i8 k8 2"];

test("a preview spells out each line and adds up each colour", () => {
  const legal = new LegalPlacements(choicesFor(["h8", "i8"], { lines: LINES }));
  const { halves, gains } = legal.preview(readMove("R:h8 G:i8"));
  assert.deepEqual(halves[0].lines, [["h7", "h6", "h5"], ["g8"]]);
  assert.deepEqual(gains, { R: 4, G: 2 });
  assert.deepEqual(legal.preview(readMove("G:h8 R:i8")).gains, {});
});

test("a marker that reaches the end of its track loses the rest and earns a bonus", () => {
  const choices = choicesFor(["h8", "i8"], { lines: LINES, room: { R: 3, G: 5 }, bonus: "RG" });
  const preview = new LegalPlacements(choices).preview(readMove("R:h8 G:i8"));
  assert.deepEqual([preview.gains, preview.bonuses, pointsLost(preview)], [{ R: 3, G: 2 }, 1, 1]);
});

test("a rack's only tile is selected at once, unless there is no move to make", () => {
  assert.equal(selectionFor(["RG"]).slot, 0);
  assert.equal(selectionFor(["RG", "BB"]).slot, null);
  assert.equal(selectionFor(["RG"], null).slot, null);
});

test("a tile turns as little as will make it fit", () => {
  assert.equal(moveOf(aimed("RG", "h8")), "place R:h8 G:h9");
  assert.equal(moveOf(aimed("RG", "h8", choicesFor(["h8", "i8", "h7"]))), "place R:h8 G:i8");
});

test("rotating skips covered cells, and flips a tile that fits only one way", () => {
  const roomy = aimed("RG", "h8", choicesFor(["h8", "h9", "h7"]));
  roomy.rotate(1);
  assert.equal(moveOf(roomy), "place R:h8 G:h7");
  const tight = aimed("RG", "h8", choicesFor(["h8", "h9"]));
  tight.rotate(1);
  assert.equal(moveOf(tight), "place R:h9 G:h8");
});

test("holding the other half does not move the tile", () => {
  const selection = aimed("RG", "h8");
  selection.holdOtherHalf();
  assert.deepEqual([selection.cell, moveOf(selection)], ["h9", "place R:h8 G:h9"]);
});

test("another tile goes where the last one lay", () => {
  const selection = aimed("RG", "h8");
  selection.rotate(-1);
  selection.select(1);
  assert.equal(moveOf(selection), "place P:h8 P:i8");
});

test("a hint selects its tile, unless the rack lacks it", () => {
  const selection = selectionFor(["BB", "RG"]);
  selection.selectPlacement(readMove("O:h8 Y:i8"));
  assert.equal(selection.slot, null);
  selection.selectPlacement(readMove("G:h8 R:i8"));
  assert.deepEqual([selection.slot, moveOf(selection)], [1, "place R:i8 G:h8"]);
});

test("a tile that is selected by keyboard starts as near the middle as it fits", () => {
  const selection = selectionFor(["RG"], choicesFor(["i8", "j8", "f9", "f10"]));
  startOnBoard(selection);
  assert.equal(selection.cell, "i8");
});

/** Press a key. Give what it asked of the board, or null if it does nothing. */
function press(selection, key, { onGrid = true, ...event } = {}) {
  const asked = [];
  const actions = { selectTile: (slot) => asked.push(slot), place: () => asked.push("place") };
  const action = keyAction({ key, code: "", ...event }, onGrid, { selection, actions });
  action?.();
  return action ? asked : null;
}

test("arrows move the tile only while the grid has the focus, and stop at its edge", () => {
  const selection = aimed("RG", "i8");
  assert.equal(press(selection, "ArrowRight", { onGrid: false }), null);
  press(selection, "ArrowRight");
  press(selection, "ArrowRight");
  assert.equal(selection.cell, "j8");
});

test("Enter selects a tile and then places it, but not while it is held down", () => {
  assert.deepEqual(press(selectionFor(["RG", "BB"]), "Enter"), [0]);
  assert.deepEqual(press(aimed("RG", "h8"), "Enter"), ["place"]);
  assert.deepEqual(press(aimed("RG", "h8"), "Enter", { repeat: true }), []);
});

test("letters and digits work on a Persian keyboard", () => {
  const selection = aimed("RG", "h8");
  assert.deepEqual(press(selection, "۲", { code: "Digit2" }), [1]);
  press(selection, "ب", { code: "KeyF" });
  assert.equal(moveOf(selection), "place R:h9 G:h8");
});

test("N goes to the next place, and with Shift back round the board", () => {
  const selection = aimed("RG", "h8", choicesFor(["h8", "i8", "f10", "g10"]));
  press(selection, "n");
  assert.equal(selection.cell, "i8");
  for (const _ of [1, 2]) press(selection, "N", { shiftKey: true });
  assert.equal(selection.cell, "g10");
});

test("S puts the half that scores on the next cell where it does", () => {
  const selection = aimed("RG", "h8", choicesFor(cellsWithin(2), { lines: ["G h7 h5 2"] }));
  press(selection, "s");
  assert.deepEqual(selection.placement[0], { cell: "h7", colour: "G" });
});
