// Relates the items that the pawn can stand on to the moves that the engine offers.

import { countOf } from "./parts.js";

/** @import { Frame, Scene, Selection } from "../types.js" */

/** @type {Selection} */
export const NO_SELECTION = { item: null, returning: "", hinted: null };

/**
 * @param {string} move
 * @returns {string | null}
 */
export function itemOf(move) {
  const [verb, object] = move.split(" ");
  if (verb === "build" || verb === "reserve") return `card:${object}`;
  if (verb === "take" || verb === "pick") return `handful:${object}`;
  return verb === "invent" ? "inventor" : null;
}

/**
 * The legal moves at an item. A build comes before a reserve.
 * @param {string | null} item
 * @param {Frame} frame
 */
export function movesFor(item, { choices }) {
  return item && choices ? Object.keys(choices.moves).filter((move) => itemOf(move) === item) : [];
}

/**
 * The parts that the player is short of for the card at an item.
 * @param {string | null} item
 * @param {Frame} frame
 */
export function lackingFor(item, { choices }) {
  const card = item?.startsWith("card:") && item.slice("card:".length);
  return card && choices && Object.hasOwn(choices.lacking, card) ? choices.lacking[card] : "";
}

/**
 * Whether the pawn may stand on an item. It may on a card that is too dear, to say what is lacking.
 * @param {string} item
 * @param {Frame} frame
 */
export function isSelectable(item, frame) {
  return movesFor(item, frame).length > 0 || lackingFor(item, frame) !== "";
}

/**
 * The move that the selection stands for first, and whose outcome is previewed.
 * @param {Scene} scene
 * @returns {string | undefined}
 */
export function primaryMove({ frame, selection }) {
  const moves = movesFor(selection.item, frame);
  return moves.find((move) => move === selection.hinted) ?? moves[0];
}

/** @param {Scene} scene */
export function selectedOutcome(scene) {
  const move = primaryMove(scene);
  return (move && scene.frame.choices?.moves[move]) || null;
}

/**
 * Whether one more part of a colour may be set aside to be returned.
 * @param {string} colour
 * @param {Scene} scene
 */
export function mayDiscard(colour, { frame, selection: { returning } }) {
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
export function selectionFromHint(move) {
  const returning = move.startsWith("discard ") ? move.replaceAll(/discard |,/g, "") : "";
  return { item: itemOf(move), returning, hinted: move };
}
