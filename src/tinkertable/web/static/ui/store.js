// State that changes outside any component, and the hook that draws it.

import { useLayoutEffect, useState } from "../vendor/preact-hooks.js";

/** @template {object} State */
export class Store {
  /** @type {Set<(state: State) => void>} */
  #listeners = new Set();

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener(this.state);
  }

  /** @param {(state: State) => void} listener called at once, and after each change */
  subscribe(listener) {
    this.#listeners.add(listener);
    listener(this.state);
    return () => void this.#listeners.delete(listener);
  }
}

/** @type {<State extends object>(store: Store<State>) => State} */
export const useStore = (store) => {
  const [, setState] = useState(store.state);
  useLayoutEffect(() => store.subscribe(setState), [store]);
  return store.state;
};
