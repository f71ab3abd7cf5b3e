// The app's addresses. They live in the fragment, which browsers never send to a server.

export const to = {
  front: "#/",
  record: "#/record",
  recordReview: "#/record/review",
  /** @param {string} id */
  review: (id) => `#/t/${id}/review`,
  /** @param {string} id */
  table: (id) => `#/t/${id}`,
  /** @param {string} id */
  replay: (id) => `#/t/${id}/replay`,
  /** @type {(id: string, invite: string) => string} */
  join: (id, invite) => `#/t/${id}/join/${invite}`,
  /** @type {(id: string, invite: string, seat: number) => string} */
  seat: (id, invite, seat) => `#/t/${id}/join/${invite}/${seat}`,
  /** @param {string} game */
  learn: (game) => `#/learn/${game}`,
};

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
