// A first lesson: four tiles and a swap, then a bonus and an ending from another game.

import { readMove } from "./model/notation.js";

/** @import { Step, Tutorial } from "../../types.js" */

const FIRST_GAME = `
  draw RG, draw RB, draw RR, draw GY, draw BB, draw GB, draw RB, draw GY, draw GY, draw OP,
  draw BO, draw YP, place R:h4 G:i4, draw RY, place R:h5 B:i5, draw OO, place R:h6 B:i6,
  draw GG, place G:j4 Y:k4, draw RP, place R:g5 R:g6, draw BY, place G:j3 Y:k3, draw GP,
  place G:j5 Y:k5, draw RB, swap, draw OP, draw RO, draw YP, draw PP, draw GO, draw BO`;

const BOXED_GAME = `
  draw BY, draw GB, draw GP, draw GO, draw YP, draw GP, draw OP, draw GG, draw GB, draw BB,
  draw GB, draw GO, place G:l4 P:l3, draw RR, place B:l8 B:m7, draw GP, place G:k5 P:k4,
  draw GG, place G:j6 P:j5, draw RR, place G:i6 G:i7, draw RP, place G:h8 G:i8, draw OP,
  place G:g9 B:g10, draw YY, place G:f10 B:f11, draw GG, place G:e11 O:d12, place B:e12 Y:d13,
  draw OO, draw GY, place G:i9 B:h9, place R:h4 R:i3, draw OY, draw OP, place R:j3 P:j4,
  draw GB, place O:d11 Y:c12, draw RB, place R:h5 R:i4, draw RR, place R:h6 B:h7, draw GY,
  place O:c11 O:d10, draw OO, place O:d9 P:d8, draw RP, place O:e9 O:e10, draw BY,
  place O:c10 P:c9, draw RY, place B:f12 Y:e13, draw BO, place R:g12 Y:f13, draw RY,
  place G:h12 Y:g13, draw RP, place O:e8 P:e7, draw PP, place R:g6 P:f6, draw RY,
  place R:g4 P:g5, draw RG, place G:h11 B:g11, draw OO, place R:f7 Y:g7, draw BB,
  place B:g8 O:f9, draw GO, place B:h10 B:i10, draw OP, place Y:e6 P:d7, draw GG,
  place G:j11 O:i12, draw YP, place O:i11 O:j10, draw GO, place O:k9 P:l9, draw YY,
  place G:j8 O:j9, draw OY, place R:k6 G:j7, draw PP, place R:k7 R:l6, draw OY, place G:m5 Y:m4,
  draw BP, place R:m6 Y:l7`;

const boxed = recordOf("published", BOXED_GAME);
const lastMove = boxed.events.filter((event) => !event.startsWith("draw")).length;

/** @type {Tutorial} */
export default {
  record: recordOf("basic", FIRST_GAME),
  seat: 0,
  steps: [
    { text: "tutorial.goal", at: 0, highlight: ["scores"] },
    placementStep("first", 0, "place R:h4 G:i4"),
    placementStep("lines", 2, "place R:h6 B:i6"),
    placementStep("double", 4, "place R:g5 R:g6"),
    placementStep("weakest", 6, "place G:j5 Y:k5"),
    { text: "tutorial.swap", at: 7, accept: ["swap"], retry: "tutorial.swap.retry" },
    { ...placementStep("cap", 8, "place G:e11 O:d12"), record: boxed },
    { text: "tutorial.bonus", at: 9, accept: () => true, highlight: ["rack"], record: boxed },
    { text: "tutorial.end", at: lastMove, record: boxed },
  ],
};

/**
 * @param {string} rules
 * @param {string} events
 */
function recordOf(rules, events) {
  const texts = events.split(",").map((event) => event.trim());
  return { format: 1, game: "ingenious", players: 2, options: { rules }, events: texts };
}

/**
 * A step that points at one tile and the cells for it.
 * @param {string} name
 * @param {number} at
 * @param {string} move
 * @returns {Step}
 */
function placementStep(name, at, move) {
  const placement = readMove(move);
  const tile = placement.map(({ colour }) => colour).join("");
  const highlight = [`tile:${tile}`, move];
  return {
    text: `tutorial.${name}`,
    retry: `tutorial.${name}.retry`,
    at,
    accept: [move],
    highlight,
  };
}
