// Relates the items that can be selected to the moves that the engine offers.

import { countOf, namedParts } from "./parts.js";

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
 * The cards of the player's own that the selected move would set off.
 * @param {Scene} scene
 */
export function setOff(scene) {
  const outcome = selectedOutcome(scene);
  return outcome ? [...outcome.chain, ...outcome.triggered] : [];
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
  // The engine previews one move, and what a later pick brings depends on the earlier.
  if ((scene.selection.picks?.length ?? 0) > 1) return null;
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
  const { picks = "", discards } = scene.selection;
  if (!outcome) return countOf(picks, colour) - countOf(discards, colour);
  const { direct, made, paid, given_up } = outcome;
  return countOf(direct + made, colour) - countOf(paid + given_up, colour);
}

/**
 * How many more parts of a colour may be set aside to be returned.
 * @param {string} colour
 * @param {Scene} scene
 */
export function mostToDiscard(colour, { frame, selection: { discards } }) {
  const { choices, position, to_move } = frame;
  if (choices?.moves[`discard ${colour}`] === undefined) return 0;
  const kept = position.players[to_move ?? 0].parts[colour] - countOf(discards, colour);
  return Math.min(kept, position.amount - discards.length);
}

/** @type {(colour: string, scene: Scene) => boolean} */
export const mayDiscard = (colour, scene) => mostToDiscard(colour, scene) > 0;

/**
 * The selection after pressing an item. Picks add up, and one too many takes the last one's place.
 * @param {string} item
 * @param {Scene} scene
 * @returns {Selection}
 */
export function selectionWith(item, { frame: { position }, selection }) {
  if (position.phase !== "pick" || position.amount < 2) {
    return item === selection.item ? NO_SELECTION : { ...NO_SELECTION, item };
  }
  const earlier = selection.picks?.slice(0, position.amount - 1) ?? "";
  return { ...NO_SELECTION, item, picks: earlier + item.slice("handful:".length) };
}

/**
 * @param {string} hinted a decision's moves, parted by commas
 * @returns {Selection}
 */
export function selectionFromHint(hinted) {
  const selection = { ...NO_SELECTION, item: itemOf(hinted.split(",").at(-1) ?? ""), hinted };
  if (hinted.startsWith("discard ")) return { ...selection, discards: namedParts(hinted) };
  return hinted.startsWith("pick ") ? { ...selection, picks: namedParts(hinted) } : selection;
}
