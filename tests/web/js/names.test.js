// What players are called, and how a result is put.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp } from "./browser.js";

const { boardNames, namesInRecord, namesOf, resultText } = await importApp("table/names.js");

const person = (name, bot = null) => ({ name, bot, person: true });
const bot = (name) => ({ name: "", bot: name, person: false });

test("equal names are numbered, and a nameless person is called by their seat", () => {
  const seats = [bot("club"), person(""), bot("club"), bot("my_own")];
  assert.deepEqual(namesOf(seats), ["Club bot 1", "Player 2", "Club bot 2", "my_own"]);
});

test("only the board says that a bot stands in", () => {
  const seats = [person("Ada", "club")];
  assert.deepEqual([namesOf(seats), boardNames(seats)], [["Ada"], ["Ada (bot)"]]);
});

test("a result is put from this screen's point of view", () => {
  const text = (ranks, mine) => resultText({ ranks }, ["Ada", "Bo", "Cy"], mine);
  assert.equal(text([1, 2, 3], [0]), "You win!");
  assert.equal(text([1, 2, 3], [0, 1]), "Ada wins");
  assert.equal(text([1, 3, 1], [0]), "Ada and Cy share the win");
  assert.equal(text([1, 1, 1], []), "It is a draw");
  assert.equal(resultText({ scores: [12], ranks: [1] }, ["Ada"], [0]), "Final score: 12");
});

test("a record's bots are named as at the table", () => {
  const record = { players: 4, names: ["beginner", "ada", "beginner", ""] };
  assert.deepEqual(namesInRecord(record), ["Beginner bot 1", "ada", "Beginner bot 2", "Player 4"]);
});
