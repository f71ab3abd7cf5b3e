// Reads the log as people see it: in decisions, and in turns.

/** @import { Entry, Frame } from "../types.js" */

/**
 * Two entries as one, if both return parts or both pick them. Its move names all the parts.
 * @param {Entry} first
 * @param {Entry} next
 * @returns {Entry | null}
 */
export function joinEntries(first, next) {
  const [verb, part] = next.move.split(" ");
  const joins = ["discard", "pick"].includes(verb) && first.move.startsWith(`${verb} `);
  if (!joins || first.seat !== next.seat) return null;
  const [one, other] = [first.effects, next.effects];
  const effects = {
    ...other,
    paid: one.paid + other.paid,
    direct: one.direct + other.direct,
    chain: [...one.chain, ...other.chain],
    causes: [...one.causes, ...other.causes],
    spilled: [...one.spilled, ...other.spilled],
    made: one.made + other.made,
    given_up: one.given_up + other.given_up,
    triggered: [...one.triggered, ...other.triggered],
    scored: one.scored + other.scored,
    lost: one.lost + other.lost,
    points: one.points + other.points,
  };
  return { ...next, move: first.move + part, effects };
}

/**
 * The turns that the others have taken since the viewer last moved, each as its decisions. A
 * spectator is given one round.
 * @param {Frame} frame
 * @returns {Entry[][]}
 */
export function turnsSince({ log, seat, names }) {
  /** @type {Entry[][]} */
  const turns = [];
  for (const entry of log.slice(log.findLastIndex((each) => each.seat === seat) + 1)) {
    const turn = turns.at(-1);
    if (turn?.[0].seat === entry.seat) {
      const joined = joinEntries(turn[turn.length - 1], entry);
      turn.splice(joined ? -1 : turn.length, 1, joined ?? entry);
    } else turns.push([entry]);
  }
  return turns.slice(1 - names.length);
}
