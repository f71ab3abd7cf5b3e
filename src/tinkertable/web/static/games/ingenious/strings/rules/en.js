// The rules in English.

export default {
  aim: {
    title: "The aim",
    items: [
      "You have a marker for each of six colours, and your score is whichever stands lowest. A long way ahead in red is worth nothing while your purple is still at the start.",
    ],
  },
  turn: {
    title: "Your turn",
    items: [
      "Lay one of your six tiles on any two empty cells that lie side by side. It does not have to touch anything.",
      "Move your markers by what its two halves score.",
      "Take tiles from the bag until you have six again. Nobody else sees them.",
      "If none of your tiles has your lowest colour (or any of them, when several are level), you may swap once: everyone sees your tiles, and you get six new ones.",
    ],
  },
  scoring: {
    title: "Scoring",
    items: [
      "Five straight lines lead away from each half of the new tile. Follow each for as long as it keeps that half's colour, and take a point for every hexagon on the way. The new tile itself never counts.",
      "The six symbols printed on the board count just as tiles do, but nothing may be laid on them.",
    ],
  },
  example:
    "The red half finds three triangles in one line and one in another: 4 red. The blue half finds one circle: 1 blue.",
  end: {
    title: "The end",
    items: [
      "Play stops as soon as there is no room for another tile. Compare everyone's lowest marker: the highest of them wins. If that is level, compare the next lowest, and so on up. Players level on all six share the place.",
      "One or two play inside the first perimeter. A third player opens the next ring, and a fourth the whole board.",
    ],
  },
  box: {
    title: "As in the box",
    items: [
      "Your first tile goes next to a printed symbol that has no tile beside it yet.",
      "Markers go no further than 18. Each one that gets there gives you a bonus tile, which you must lay before you draw, and which may earn another.",
      "Bring all six markers to the end of the track, and you win on the spot.",
      "A swap is offered before you draw, and depends on the tiles that you have left.",
      "Teams play to 36. A marker halts at 18 on its way, and earns a bonus at both numbers.",
      "Alone, you hold one tile at a time and play to 36, with the same halt at 18, but without bonuses or swaps.",
    ],
  },
  house: {
    title: "Other ways to play",
    items: {
      winner:
        "Play for the sum of your markers, with ties settled from the lowest up, or for your highest marker, with ties settled from the top down.",
      must_score:
        "A tile must count at least one hexagon. If none of yours can, you pass and draw nothing. When everyone passes in a row, the game is over.",
      two_tiles:
        "After your first tile comes a second, which may not touch it. If there is no such place, you go without.",
      teams:
        "With four, the first and third players move the same markers, as do the second and fourth. Partners do not see each other's tiles.",
    },
  },
  controls: {
    title: "Controls",
    items: [
      "Touch: tap a tile and then a cell, or drag it there. Tap it to rotate it, and pinch to zoom. Only the Place button plays it.",
      "Mouse: click a tile and then a cell, or drag it there. The wheel rotates it, and a right click flips it. Click it once more to play it.",
      "Keyboard: 1 to 6 take a tile, the arrows move it, R rotates and F flips. N jumps to the next place and S to the next that scores; Shift goes backwards. Enter plays it, Esc puts it back, and + and − zoom.",
    ],
  },
  inForce: "at this table",
};
