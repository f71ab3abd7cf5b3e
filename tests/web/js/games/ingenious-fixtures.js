// Small Ingenious positions, in the form that the server sends.

import { loadGame } from "./load-game.js";

const { cellsWithin, neighbour, Selection } = await loadGame(
  "ingenious",
  "model/geometry.js",
  "model/selection.js",
);

/** Choices in which any two neighbours among the free cells make a pair. */
export function choicesFor(free, others = {}) {
  const pairs = free.flatMap((cell) =>
    [0, 1, 2]
      .map((direction) => neighbour(cell, direction))
      .filter((next) => free.includes(next))
      .map((next) => `${cell} ${next}`),
  );
  return { answers: [], pairs, needs: null, lines: [], room: null, bonus: "", ...others };
}

/** A selection on a board of radius 2, which is empty unless the choices say otherwise. */
export function selectionFor(rack, choices = choicesFor(cellsWithin(2))) {
  const selection = new Selection(() => {});
  selection.reset(choices, rack, 2);
  return selection;
}
