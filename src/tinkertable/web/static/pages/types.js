// What a page's module exports as `load`. This module holds types only.

/**
 * Fetches what the page needs, and gives the page, or null if it has gone to another address.
 * `parts` come from the address. `signal` is aborted when the page is left, and `fail` puts the
 * error page in its place.
 * @typedef {{signal: AbortSignal, fail: (error: unknown) => void}} PageContext
 * @typedef {(parts: string[], context: PageContext) => Promise<import("../vendor/preact.js").VNode<any> | null>} PageLoader
 */

export {};
