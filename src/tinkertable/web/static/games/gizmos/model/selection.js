// Relates the spots that the token can stand on to the moves that the engine offers.

import { countOf } from "./parts.js";

/** @import { Frame, Scene, Selection } from "../types.js" */

/** @type {Selection} */
export const NOTHING = { spot: null, returning: "", hinted: null };

/**
 * @param {string} move
 * @returns {string | null}
 */
export function spotOf(move) {
  const [verb, object] = move.split(" ");
  if (verb === "build" || verb === "reserve") return `card:${object}`;
  if (verb === "take" || verb === "pick") return `well:${object}`;
  return verb === "invent" ? "inventor" : null;
}

/**
 * The legal moves at a spot. A build comes before a reserve.
 * @param {string | null} spot
 * @param {Frame} frame
 */
export function movesAt(spot, { choices }) {
  return spot && choices ? Object.keys(choices.moves).filter((move) => spotOf(move) === spot) : [];
}

/**
 * The parts that the player is short of for the card at a spot.
 * @param {string | null} spot
 * @param {Frame} frame
 */
export function lackingAt(spot, { choices }) {
  const card = spot?.startsWith("card:") && spot.slice("card:".length);
  return card && choices && Object.hasOwn(choices.lacking, card) ? choices.lacking[card] : "";
}

/**
 * Whether the token may stand on a spot. It may on a card that is too dear, to say what is lacking.
 * @param {string} spot
 * @param {Frame} frame
 */
export function isOpen(spot, frame) {
  return movesAt(spot, frame).length > 0 || lackingAt(spot, frame) !== "";
}

/**
 * The move that the selection stands for first, and whose outcome is previewed.
 * @param {Scene} scene
 * @returns {string | undefined}
 */
export function leadingMove({ frame, selection }) {
  const moves = movesAt(selection.spot, frame);
  return moves.find((move) => move === selection.hinted) ?? moves[0];
}

/** @param {Scene} scene */
export function previewed(scene) {
  const move = leadingMove(scene);
  return (move && scene.frame.choices?.moves[move]) || null;
}

/**
 * Whether one more part of a colour may be set aside to be returned.
 * @param {string} colour
 * @param {Scene} scene
 */
export function mayReturn(colour, { frame, selection: { returning } }) {
  const { choices, position, to_move } = frame;
  return (
    choices?.moves[`discard ${colour}`] !== undefined &&
    returning.length < position.amount &&
    countOf(returning, colour) < position.players[to_move ?? 0].parts[colour]
  );
}

/**
 * @param {string} move or several parts to return, parted by commas
 * @returns {Selection}
 */
export function fromHint(move) {
  const returning = move.startsWith("discard ") ? move.replaceAll(/discard |,/g, "") : "";
  return { spot: spotOf(move), returning, hinted: move };
}
