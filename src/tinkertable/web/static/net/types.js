// What the app makes of the server's answers, which "#server/api" has. This module holds types only.

/** @import { Chat, Frame, LogEntry, Summary } from "#server/api" */

/** @typedef {Frame & Required<Pick<Frame, "components" | "options" | "laid">>} WholeFrame a first frame, or one that has been given its fixed parts */

/**
 * A table at one moment, with the whole log joined to each frame.
 * @typedef {object} State
 * @property {Summary} table
 * @property {Map<number, string>} tokens of the seats that this browser holds
 * @property {WholeFrame[]} frames one for each of those seats, or a spectator's
 * @property {WholeFrame} [public] a spectator's, where those seats keep secrets from each other
 * @property {boolean} shared whether several people sit at this screen, or have done
 * @property {LogEntry[]} log
 * @property {Chat} chat
 * @property {boolean} canAbort
 * @property {number} received when it came, in milliseconds
 * @property {boolean} resumed whether it is the first after a lost connection
 */

export {};
