// Reads cards as the server sends them.

/** @import { Card } from "#server/gizmos" */

/** The levels in the order in which a set is shown. Inventors have none. */
export const LEVELS = [1, 2, 3, null];

/** @type {Card} */
export const PLAIN_CARD = {
  id: "",
  name: "",
  level: 1,
  colour: "R",
  cost: "",
  when_built: [],
  produces: null,
  bonus: null,
  more_bonuses: [],
  whenever: null,
  lasting: [],
  flavour: "",
  art: "",
};

/** @param {Card} card */
export function bonusesOf({ bonus, more_bonuses }) {
  return bonus ? [bonus, ...more_bonuses] : [];
}

/** @param {Card[]} cards */
export function byLevel(cards) {
  return LEVELS.map((level) => cards.filter((card) => card.level === level));
}

/**
 * The cards that another set lacks or has otherwise, and those that only the other has.
 * @param {Card[]} cards
 * @param {Card[]} others
 */
export function difference(cards, others) {
  const known = new Set(others.map((card) => JSON.stringify(card)));
  const ids = new Set(cards.map((card) => card.id));
  return {
    changed: cards.filter((card) => !known.has(JSON.stringify(card))),
    gone: others.filter((card) => !ids.has(card.id)),
  };
}
