// What the board hands to its components. This module holds types only.

/** @import { Host, Translate } from "../../../types.js" */
/** @import { Selection } from "../model/selection.js" */
/** @import { Actions, Entry, Frame, Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { PointerInput } from "./pointer.js" */

/**
 * How far the animation of one move has come.
 * @typedef {object} MoveAnimation
 * @property {Entry} entry
 * @property {Entry[]} pending the moves whose points have yet to reach the tracks
 * @property {"counting" | "counted"} [lines] the state of the lines that score, while they show
 * @property {{colour: string, gain: number, from: Point, to: Point}[]} [flights] in pixels
 */

/**
 * All that one render of the board depends on.
 * @typedef {object} Scene
 * @property {Frame} frame during an animation, its log ends with the animated move
 * @property {MoveAnimation | null} animation
 * @property {{text: string, tiles: string[]}[]} callouts
 * @property {Selection} selection
 * @property {Camera} camera
 * @property {PointerInput} pointer
 * @property {Actions} actions
 * @property {Host} host
 * @property {Translate} t
 */

export {};
