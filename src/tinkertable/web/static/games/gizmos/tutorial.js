// A first game, four gizmos long, with a small set of its own so that no change of price upsets it.

/** @import { Tutorial } from "../../types.js" */

const COLUMNS = "id,name,level,colour,red,blue,green,yellow,black,when_built,produces,bonus";
const ROWS = [
  "pump,Bilge Pump,1,blue,1,2,,,,,B,",
  "top,Humming Top,1,yellow,,,2,,,,,",
  "prism,Noon Prism,1,yellow,3,,1,,,gain YY,,",
  "siphon,Copper Siphon,1,blue,,3,1,,,,B,",
  "cloche,Glass Cloche,1,green,,,2,2,,,G,",
  "ladle,Long Ladle,1,red,2,,2,,,reserve,,",
  "piggy,Piggy Bank,1,yellow,2,,2,,,,,1 per 8 parts",
  "kiln,Soot Kiln,2,red,3,,2,,1,gain K,R,",
  "aquarium,Grand Aquarium,2,blue,,6,,,2,,,1 per blue gizmo",
  "truffle,Truffle Hound,2,green,3,3,,,,choose 2,,",
  "kite,Lightning Kite,2,yellow,6,,,,,gain BGYY,,",
  "rocket,Teatime Rocket,3,red,,,5,5,,choose 3,,",
  "leviathan,Tin Leviathan,3,blue,3,6,,,3,,,3",
  "orchard,Walking Orchard,3,green,2,,5,2,1,gain GG,G,",
  "tinker,The Tinker,inventor,,,,,,,free build 1 + choose 1,,1 per 2 level-1 gizmos",
  "smith,The Smith,inventor,,,,,,,gain KK,,1 per 3 black parts",
];

const cards = ROWS.map((row) => {
  const cells = row.split(",");
  return Object.fromEntries(COLUMNS.split(",").map((column, at) => [column, cells[at]]));
});

const dealt = [
  "pump",
  "top",
  "prism",
  "kiln",
  "aquarium",
  "truffle",
  "rocket",
  "leviathan",
  "orchard",
];
const rounds = [
  ["take BB", "take GG"],
  ["build pump", "deal siphon", "build top", "deal cloche"],
  ["take BB", "take RBGY"],
  ["reserve prism", "deal ladle", "build cloche", "deal piggy"],
  ["build siphon", "invent"],
  ["take RBGY", "take GG"],
  ["invent", "build prism", "pick K", "discard B", "discard B", "discard B", "take RR"],
  ["build aquarium", "deal kite", "build piggy"],
];
const events = [
  "inventor tinker",
  "inventor smith",
  ...dealt.map((id) => `deal ${id}`),
  ...rounds.flat(),
];

/** @type {Tutorial} */
export default {
  record: { format: 1, game: "gizmos", players: 2, options: { cards, target: 4 }, events },
  seat: 0,
  steps: [
    { text: "tutorial.goal", at: 0, highlight: ["rows"] },
    { text: "tutorial.take", at: 0, accept: ["take BB"], highlight: ["handful:BB"] },
    { text: "tutorial.build", at: 2, accept: ["build pump"], highlight: ["card:pump"] },
    { text: "tutorial.produce", at: 4, accept: ["take BB"], highlight: ["handful:BB", "machine"] },
    { text: "tutorial.reserve", at: 6, accept: ["reserve prism"], highlight: ["card:prism"] },
    { text: "tutorial.second", at: 8, accept: ["build siphon"], highlight: ["card:siphon"] },
    {
      text: "tutorial.loop",
      at: 10,
      accept: ["take RBGY"],
      highlight: ["handful:RBGY", "machine"],
    },
    { text: "tutorial.inventor", at: 12, accept: ["invent"], highlight: ["inventor"] },
    { text: "tutorial.free", at: 13, accept: ["build prism"], highlight: ["card:prism"] },
    { text: "tutorial.pick", at: 14, accept: ["pick K"], highlight: ["handful:K"] },
    {
      text: "tutorial.return",
      at: 15,
      accept: ["discard B"],
      hint: "discard B,discard B,discard B",
      highlight: ["store"],
    },
    { text: "tutorial.bonus", at: 19, accept: ["build aquarium"], highlight: ["card:aquarium"] },
    { text: "tutorial.last", at: 20 },
    { text: "tutorial.end", at: 21 },
  ],
};
