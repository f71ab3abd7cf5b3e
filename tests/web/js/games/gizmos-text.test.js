import assert from "node:assert/strict";
import { test } from "node:test";
import { cards, frameWith, outcome } from "./gizmos-fixtures.js";
import { loadGame } from "./load-game.js";

const { t, ...g } = await loadGame(
  "gizmos",
  "text/describe.js",
  "text/powers.js",
  "text/coach.js",
  "text/card-errors.js",
  "pieces/card-art.js",
);
const frame = frameWith({});

function described(move, effects) {
  return g.describe({ seat: 0, move, effects: outcome({ phase: "action", ...effects }) }, frame, t);
}

test("a card is read as its name, its remark, its kind, its cost and its powers", () => {
  assert.equal(
    g.cardText(cards.pump, t, "You can build it."),
    "Pump. You can build it. Level 1, blue. Costs 1 red and 2 blue. " +
      "For each blue part you get, it makes a blue one.",
  );
});

test("steps are read in order, as an inventor's action or as a gizmo is built", () => {
  const when_built = [
    { kind: "gain", parts: "KK", number: 0 },
    { kind: "choose", parts: "", number: 1 },
  ];
  const ability = (card) => g.powerTexts({ ...card, when_built }, t).ability;
  assert.equal(ability(cards.top), "When built: get 2 black, then pick a part of any colour.");
  assert.match(ability(cards.tinker), /^As your action: get 2 black/);
});

test("a bonus says what it counts", () => {
  const text = (counted) => {
    const bonus = { points: 1, per: 1, things: null, colour: null, level: null, ...counted };
    return g.powerTexts({ ...cards.top, bonus }, t).bonus.replace("At the end: ", "");
  };
  assert.equal(text({ points: 2 }), "a bonus of 2 points.");
  assert.equal(text({ things: "gizmos", level: 3 }), "1 point for each of your level-3 gizmos.");
  assert.equal(
    text({ things: "parts", colour: "K", per: 3 }),
    "1 point for every 3 black parts you hold.",
  );
});

test("further abilities are read in words", () => {
  const sort = { colour: null, level: null };
  const card = {
    ...cards.top,
    produces: { trigger: "R", yields: "BBK" },
    whenever: { ...sort, event: "build", level: 2, steps: [{ kind: "lose", parts: "R" }] },
    lasting: [
      { ...sort, kind: "discount", parts: "K", colour: "G" },
      { ...sort, kind: "wild", parts: "Y" },
    ],
    bonus: { ...sort, points: -1, per: 1, things: "reserved cards" },
    more_bonuses: [{ ...sort, points: 3, per: 1, things: "parts", colour: "K", most: true }],
  };
  assert.deepEqual(Object.values(g.powerTexts(card, t)).filter(Boolean), [
    "For each red part you get, it makes 2 blue and 1 black.",
    "Whenever you build a level-2 gizmo: return 1 red.",
    "Your green gizmos cost 1 black less. Your yellow parts pay for any colour.",
    "At the end: lose 1 point for each card in your hand. " +
      "At the end: 3 points if you have the most black parts.",
  ]);
});

test("a preview tells points that are scored from bonuses that change", () => {
  const used = outcome({ triggered: ["top"], given_up: "R", scored: 2, points: 1 });
  assert.equal(
    g.outcomeText(used, cards, t),
    "Return 1 red. Sets off Top. Score 2 points. Bonuses −1.",
  );
});

test("a preview lists what is gained, produced and lost, and what comes next", () => {
  const taken = outcome({ direct: "BB", made: "BK", lost: 2, points: 1, amount: 3 });
  assert.equal(
    g.outcomeText({ ...taken, then: "discard" }, cards, t),
    "Get 2 blue. Gizmos add 1 blue and 1 black. 2 lost to a full store. Bonuses +1. Then return 3.",
  );
});

test("the log does not repeat the parts that a move names", () => {
  assert.equal(described("take RBGY", { direct: "RBGY" }), "took one of each");
  assert.equal(described("pick K", { direct: "KYY" }), "picked 1 black; got 2 yellow");
  assert.equal(
    described("take BB", { direct: "BB", made: "B", lost: 1 }),
    "took 2 blue; gizmos added 1 blue; 1 lost to a full store",
  );
});

test("the log says what was free or skipped, and names the inventor", () => {
  assert.equal(described("build top", { phase: "free build" }), "built Top for free");
  assert.equal(described("skip", { phase: "reserve" }), "chose not to reserve");
  assert.equal(described("invent"), "used Tinker");
});

test("the last round and the ending name whoever has built the most", () => {
  const players = [{ machine: ["top"] }, { machine: ["pump", "ark"] }];
  const last = frameWith({}, { ending: "target", players });
  assert.equal(g.endingText(last, t), "This is the last round: Bo has built 2 gizmos.");
  assert.equal(g.endingText({ ...last, over: true }, t), "Bo built 2 gizmos.");
});

test("the coach names moves and reasons by their cards and parts", () => {
  const names = ["take GG", "reserve ark", "invent", "skip"].map((move) =>
    g.nameMove(move, frame, t),
  );
  assert.deepEqual(names, ["Take 2 green", "Reserve Ark", "Use Tinker", "Skip"]);
  assert.equal(
    g.explain({ code: "reserves", params: { card: "ark" } }, frame, t),
    "keeps Ark for you",
  );
});

test("an error in a cell gives its place, its cause and a suggestion", () => {
  const cause = { reason: "…", reason_code: "unknown_column", reason_suggestion: "colour" };
  assert.equal(
    g.cardErrorText(
      { code: "bad_card", message: "…", params: { row: 1, column: "color", ...cause } },
      t,
    ),
    "Row 1, “color”: There is no such column. Did you mean “colour”?",
  );
});

test("an error that only a newer server knows keeps the server's words", () => {
  const error = { code: "newer", message: 'No. Did you mean "x"?', params: { suggestion: "x" } };
  assert.equal(g.cardErrorText(error, t), error.message);
});

test("a user's card gets art from its id, whatever the id", () => {
  const paths = (id) =>
    g
      .cardArt({ id, level: 1 })
      .props.children.map(({ props }) => props.d)
      .join();
  assert.match(paths("constructor"), /^M[^OERG]+$/);
  assert.equal(paths("mine"), paths("mine"));
  assert.notEqual(paths("mine"), paths("yours"));
});
