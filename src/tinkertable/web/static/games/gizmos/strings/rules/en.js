// The rules of Gizmos in English.

/** @type {import("../../types.js").RulesText} */
export default ({ target, start, start_black, chain }) => [
  {
    title: "The idea",
    text: [
      "You are an inventor with an empty workbench. Spend parts to build gizmos, which score points and bring in more parts. Whoever has the most points at the end wins.",
      "This is Tinkertable’s own game for two to four, and not the boxed one of the same name. Nothing is secret except what the decks will deal next.",
    ],
    figure: "colours",
  },
  {
    title: "Starting",
    text: [
      "Everyone is dealt an inventor, and three cards of each level lie face up.",
      [
        start === "even"
          ? "Everyone begins with one part of each colour."
          : "The first player begins with one part of each colour, the second with two, and so on.",
        ...(start_black ? [] : ["At this table, black is left out of those."]),
      ].join(" "),
    ],
  },
  {
    title: "On your turn, do one thing",
    text: [
      [
        "Take parts from the bowl: a pair of one colour, or a red, a blue, a green and a yellow. Black cannot be taken; only abilities give it.",
        "Build a card from the rows or from your hand, by paying exactly the parts along its foot. It joins your machine.",
        "Reserve a card from the rows. This is free, and nobody else can then build it. Your hand is open, and can be any size.",
        "Use your inventor’s ability. The card lies sideways until your next turn, when you may use it again.",
      ],
      "A gap in a row is filled straight away, for as long as its deck lasts.",
      "Your store has room for 20 parts. If you finish a turn with more, you choose which to give back.",
    ],
  },
  {
    title: "Reading a card",
    text: [
      "The band shows the card’s colour, and its level, which is also what it scores. The price runs along the foot. In between are its powers:",
    ],
    figure: "example",
  },
  {
    title: "The signs",
    text: [
      "An arrow acts once, as the card is built. A cog works for the rest of the game, beginning with the card’s own arrow. A seal with a plus is counted at the end.",
    ],
    figure: "legend",
  },
  {
    title: "Chains",
    text: [
      "Each part that you take, gain or pick sets off every gizmo of yours that waits for its colour. The parts that those make set off your other gizmos in turn, though never the one that made them.",
      chain === "once"
        ? "At this table a gizmo fires only once in a chain, and each part that you take, gain or pick starts a new chain. With two blue producers, taking two blue gives you six."
        : "So one blue producer doubles your blue parts, and two keep each other going until your store is full.",
      "What you take, gain or pick always arrives. What a gizmo makes is lost if your store already has 20.",
    ],
  },
  {
    title: "Further abilities",
    text: [
      "Some card sets have more. Where a card or this section disagrees with the other rules, it wins. Only your built gizmos and your inventor count, and never a card in your hand.",
      [
        "A flash is a trigger. It acts each time you build, reserve or use your inventor, as it says, even by way of an ability. It acts before the new card’s arrow or your inventor’s ability, and never for its own building. Several act in the order of the set.",
        "A figure of eight is a lasting ability, and these add up. Your store’s limit takes the place of 20 everywhere, and stays between 5 and 60. A discount takes no colour below 0. Wild parts pay for whatever you lack once each colour has paid for itself, in the order red, blue, green, yellow, black.",
        "A gizmo with several yields makes them one at a time, in that same order. When told to return parts, you return as many of them as you have.",
        "A seal without a plus is scored at once. A red seal takes points away at the end, even below 0. For a crown you need at least one of the things, and a tie for the most will do.",
      ],
    ],
    figure: "further",
  },
  {
    title: "The end",
    text: [
      `The round in which someone builds gizmo number ${target} is the last, and it is played to its end. The game also stops when every card is built, or after ten rounds in which nobody builds.`,
      "Add up your gizmos’ levels, their bonuses and your inventor’s bonus. Bonuses count only your own machine and store, and cards still in your hand are worth nothing. If scores are equal, more level-3 gizmos win, then more of level 2, then of level 1; after that the place is shared.",
    ],
  },
  {
    title: "At this table",
    onScreen: true,
    text: [
      [
        "Choose a card, a handful of parts or your inventor. Your token marks it, and the prompt shows what it would bring. Nothing happens until you confirm.",
        "A ticked card is one that you can build. Red tags say how many parts you lack.",
        "Hover over a card, or hold a finger on it, to read it in words.",
        "By keyboard: Tab and the arrows move, Enter chooses and then confirms, and Esc cancels. The keys 1 to 5 choose from the bowl, or the colour to return.",
      ],
    ],
  },
];
