// Keeps the reader's place in a page through a reload, and through Back and Forward.

import { useLayoutEffect, useState } from "../vendor/preact-hooks.js";

/**
 * The place that was last kept for this entry of the tab's history, or else the given one.
 * @template {object} Place
 * @param {Place} start
 * @returns {Place}
 */
export function keptPlace(start) {
  try {
    return { ...start, ...JSON.parse(sessionStorage.getItem(entryKey()) ?? "{}") };
  } catch {
    return start;
  }
}

/** @param {object} place */
export function useKeepPlace(place) {
  const [key] = useState(entryKey);
  const text = JSON.stringify(place);
  useLayoutEffect(() => {
    try {
      sessionStorage.setItem(key, text);
    } catch {
      // Where storage is forbidden or full, a reload starts at the beginning.
    }
  }, [text]);
}

/** The place itself is not in the history, which browsers stop updating while a slider moves. */
function entryKey() {
  if (!history.state?.entry) history.replaceState({ entry: Date.now() }, "");
  return `tinkertable.place.${history.state.entry}`;
}
