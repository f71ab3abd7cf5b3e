// A first game, five gizmos long. Its set is named by version, so no change of price upsets it.

/** @import { Tutorial } from "../../types.js" */

const dealt = [
  ["pump", "top", "prism"],
  ["siphon", "aquarium", "truffle"],
  ["rocket", "leviathan", "orchard"],
];
const rounds = [
  ["take BB", "take GG"],
  ["build pump", "deal cloche", "build top", "deal grafter"],
  ["reserve prism", "deal piggy", "take RBGY"],
  ["take RBGY", "build cloche", "deal rosette"],
  ["build siphon", "deal kiln", "invent"],
  ["take RBGY", "take RBGY"],
  ["invent", "pick K", "discard B", "discard B", "discard B", "build piggy", "deal ladle"],
  ["build grafter", "deal canary", "build prism", "take GG"],
  ["build aquarium", "deal kite", "build kiln", "deal mole"],
];
const events = [
  "inventor clerk",
  "inventor smith",
  ...dealt.flat().map((id) => `deal ${id}`),
  ...rounds.flat(),
];
const options = { cards: "standard-1", target: 5 };

/** @type {Tutorial} */
export default {
  record: { format: 1, game: "gizmos", players: 2, options, events },
  seat: 0,
  steps: [
    { text: "tutorial.goal", at: 0, highlight: ["rows"] },
    { text: "tutorial.take", at: 0, accept: ["take BB"], highlight: ["handful:BB"] },
    { text: "tutorial.build", at: 2, accept: ["build pump"], highlight: ["card:pump"] },
    { text: "tutorial.reserve", at: 4, accept: ["reserve prism"], highlight: ["card:prism"] },
    {
      text: "tutorial.produce",
      at: 6,
      accept: ["take RBGY"],
      highlight: ["handful:RBGY", "machine"],
    },
    { text: "tutorial.second", at: 8, accept: ["build siphon"], highlight: ["card:siphon"] },
    {
      text: "tutorial.loop",
      at: 10,
      accept: ["take RBGY"],
      highlight: ["handful:RBGY", "machine"],
    },
    { text: "tutorial.inventor", at: 12, accept: ["invent"], highlight: ["inventor"] },
    { text: "tutorial.pick", at: 13, accept: ["pick K"], highlight: ["handful:K"] },
    {
      text: "tutorial.return",
      at: 14,
      accept: ["discard B"],
      hint: "discard B,discard B,discard B",
      highlight: ["store"],
    },
    { text: "tutorial.ability", at: 18, accept: ["build grafter"], highlight: ["card:grafter"] },
    { text: "tutorial.free", at: 19, accept: ["build prism"], highlight: ["card:prism"] },
    { text: "tutorial.bonus", at: 21, accept: ["build aquarium"], highlight: ["card:aquarium"] },
    { text: "tutorial.last", at: 22 },
    { text: "tutorial.end", at: 23 },
  ],
};
