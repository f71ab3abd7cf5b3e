// Relates the items that can be selected to the moves that the engine offers.

import { countOf, producedParts } from "./parts.js";

/** @import { Frame, Scene, Selection } from "../types.js" */

/** @type {Selection} */
export const NO_SELECTION = { item: null, discards: "", hinted: null };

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
 * The legal moves for an item. A build comes before a reserve.
 * @param {string | null} item
 * @param {Frame} frame
 */
export function movesFor(item, { choices }) {
  return item && choices ? Object.keys(choices.moves).filter((move) => itemOf(move) === item) : [];
}

/**
 * The parts that the player is short of for an item that is a card.
 * @param {string | null} item
 * @param {Frame} frame
 */
export function lackingFor(item, { choices }) {
  const card = item?.startsWith("card:") && item.slice("card:".length);
  return card && choices && Object.hasOwn(choices.lacking, card) ? choices.lacking[card] : "";
}

/**
 * Whether an item may be selected. An unaffordable card may, so that the prompt says what is lacking.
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
 * What the selection would do to one colour of the store.
 * @param {Scene} scene
 * @param {string} colour
 */
export function storeChange(scene, colour) {
  const outcome = selectedOutcome(scene);
  if (!outcome) return -countOf(scene.selection.discards, colour);
  const gained = outcome.direct + producedParts(outcome, scene.frame.components.cards);
  return countOf(gained, colour) - countOf(outcome.paid, colour);
}

/**
 * Whether one more part of a colour may be set aside to be returned.
 * @param {string} colour
 * @param {Scene} scene
 */
export function mayDiscard(colour, { frame, selection: { discards } }) {
  const { choices, position, to_move } = frame;
  return (
    choices?.moves[`discard ${colour}`] !== undefined &&
    discards.length < position.amount &&
    countOf(discards, colour) < position.players[to_move ?? 0].parts[colour]
  );
}

/**
 * @param {string} move or several parts to return, parted by commas
 * @returns {Selection}
 */
export function selectionFromHint(move) {
  const discards = move.startsWith("discard ") ? move.replaceAll(/discard |,/g, "") : "";
  return { item: itemOf(move), discards, hinted: move };
}
