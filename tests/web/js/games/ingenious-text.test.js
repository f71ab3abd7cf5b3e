import assert from "node:assert/strict";
import { test } from "node:test";
import { choicesFor, selectionFor } from "./ingenious-fixtures.js";
import { loadGame } from "./load-game.js";

const {
  t,
  describe,
  calloutText,
  endingText,
  nameMove,
  explain,
  announcement,
  teamsOf,
  rankedTeams,
  readMove,
} = await loadGame(
  "ingenious",
  "text/describe.js",
  "text/coach.js",
  "board/prompt.js",
  "model/teams.js",
  "model/notation.js",
);

function entryOf(move, effects = {}, shown = []) {
  const plain = { halves: readMove(move), gains: {}, bonuses: 0, phase: "place", lapsed: [] };
  return { seat: 0, move, shown, effects: { ...plain, ...effects } };
}

/** A finished game, from each player's markers. */
function ended(markers, scores, ranks, { winner = "lowest", last = "place R:h8 G:i8" } = {}) {
  const players = markers.map((values, team) => ({
    team,
    markers: Object.fromEntries([..."RGBOYP"].map((colour, at) => [colour, values[at]])),
  }));
  const position = { players, track: 18 };
  return {
    position,
    names: ["Ada", "Bo"],
    scores,
    ranks,
    options: { winner },
    log: [entryOf(last)],
  };
}

test("a placement is described with its points, its bonus and what lapsed", () => {
  const effects = { gains: { R: 4, G: 1 }, bonuses: 1, lapsed: ["bonus"] };
  assert.equal(
    describe(entryOf("place R:h4 G:i4", effects), null, t),
    "laid red on h4 and green on i4, for 4 red, 1 green and a bonus tile. " +
      "The bonus could not be used.",
  );
});

test("a swap is described with the tiles that it showed", () => {
  assert.equal(
    describe(entryOf("swap", {}, ["RG", "BB"]), null, t),
    "swapped the rack, showing red–green and double blue.",
  );
});

test("a bonus gets a callout unless it ends the game, and a plain placement gets none", () => {
  const entry = entryOf("place R:h4 G:i4", { bonuses: 1 });
  const frame = { names: ["Ada"], over: false, log: [entry] };
  assert.equal(calloutText(entry, frame, t), "Ada earned a bonus tile!");
  assert.equal(calloutText(entry, { ...frame, over: true }, t), "");
  assert.equal(calloutText(entryOf("place R:h4 G:i4"), frame, t), "");
});

test("the coach's moves and reasons name colours", () => {
  assert.equal(nameMove("place O:h4 Y:i4", null, t), "orange on h4 and yellow on i4");
  assert.equal(
    explain({ code: "swaps", params: { colours: "RP" } }, null, t),
    "trades in a rack that lacks red and purple",
  );
});

test("the selected cell is announced with what lies on it, or why the tile does not fit", () => {
  const choices = choicesFor(["h8", "h9"], { lines: ["R h8 h7 1"] });
  const frame = { choices, position: { phase: "place", board: { h7: "R" } } };
  const selection = selectionFor(["RG"], choices);
  const announced = ["h8", "h7", "j8"].map((cell) => {
    selection.aim(cell, true);
    return announcement(frame, selection, t);
  });
  assert.deepEqual(announced, [
    "red on h8 and green on h9: 1 red.",
    "h7: red triangle.",
    "j8: free. A tile needs two free cells.",
  ]);
});

test("partners make one team, under both their names", () => {
  const players = [0, 1, 0, 1].map((team) => ({ team, markers: {} }));
  const teams = teamsOf({ position: { players }, names: [..."ABCD"], scores: [3, 5, 3, 5] });
  assert.deepEqual(
    teams.map(({ seats, name, score }) => [seats, name, score]),
    [
      [[0, 2], "A and C", 3],
      [[1, 3], "B and D", 5],
    ],
  );
});

test("the ending names the marker that broke a tie, counted from the end that decides", () => {
  const markers = [
    [9, 3, 5, 7, 9, 9],
    [3, 5, 8, 9, 9, 9],
  ];
  assert.equal(
    endingText(ended(markers, [3, 3], [2, 1]), t),
    "No tile fits any more. Level at 3, so the third-lowest marker decides: 8 against 7.",
  );
  assert.match(
    endingText(ended(markers, [9, 9], [2, 1], { winner: "highest" }), t),
    /the fourth-highest marker decides: 8 against 7/,
  );
});

test("equal totals are parted by the lowest marker", () => {
  const markers = [
    [2, 2, 2, 2, 2, 2],
    [1, 3, 2, 2, 2, 2],
  ];
  assert.match(
    endingText(ended(markers, [12, 12], [1, 2], { winner: "total" }), t),
    /Level at 12, so the lowest marker decides: 2 against 1/,
  );
});

test("the ending tells passes, a shared win and an outright win apart", () => {
  const level = Array(6).fill(4);
  assert.equal(
    endingText(ended([level, level], [4, 4], [1, 1], { last: "pass" }), t),
    "Nobody could score any more. Ada and Bo are level on all six markers, and share first place.",
  );
  assert.match(endingText(ended([Array(6).fill(18)], [18], [1]), t), /^All six .* score of 18\.$/);
});

test("no language lacks a paragraph of the rules", async () => {
  const paragraphs = async (language) => {
    const rules = (await loadGame("ingenious", `strings/rules/${language}.js`)).default;
    return Object.entries(rules).map(([key, part]) => [key, Object.keys(part.items ?? {})]);
  };
  const [english, ...others] = await Promise.all(["en", "it", "fa"].map(paragraphs));
  assert.deepEqual(others, [english, english]);
});

test("two teams come first and second, and two firsts among players are followed by a third", () => {
  const markers = Array(4).fill([1, 2, 3, 4, 5, 6]);
  const frame = { ...ended(markers, [1, 1, 1, 1], [3, 1, 3, 1]), names: [..."ABCD"] };
  const ranks = () => rankedTeams(frame).map(({ rank }) => rank);
  assert.deepEqual(ranks(), [1, 1, 3, 3]);
  for (const player of frame.position.players) player.team %= 2;
  assert.deepEqual(ranks(), [1, 2]);
});
