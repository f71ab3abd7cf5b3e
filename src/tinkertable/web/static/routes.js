// Which page each address shows.

/**
 * Draws into the root, and stops all that it started when the signal is aborted.
 * @typedef {(root: HTMLElement, parts: string[], signal: AbortSignal) => Promise<void>} Screen
 */

/** @type {[RegExp, () => Promise<{show: Screen}>][]} */
export const ROUTES = [
  [/^#?\/?$/, () => import("./pages/front.js")],
  [/^#\/t\/([\w-]+)$/, () => import("./pages/table.js")],
  [/^#\/t\/([\w-]+)\/join\/([\w-]+)(?:\/(\d))?$/, () => import("./pages/join.js")],
  [/^#\/(?:t\/([\w-]+)\/replay|record)$/, () => import("./pages/replay.js")],
  [/^#\/(?:t\/([\w-]+)|record)\/review$/, () => import("./pages/review.js")],
  [/^#\/learn\/(\w+)$/, () => import("./pages/tutorial.js")],
];
