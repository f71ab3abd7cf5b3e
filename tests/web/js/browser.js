// The few browser globals that the app's logic reads. A test imports this before the app.

const stored = new Map();
const page = new EventTarget();
const globals = {
  navigator: { languages: ["en-GB"], userAgent: "" },
  location: { origin: "http://table.test", hash: "" },
  localStorage: {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
    clear: () => stored.clear(),
  },
  document: Object.assign(new EventTarget(), { hidden: false, querySelectorAll: () => [] }),
  matchMedia: () => ({ matches: false }),
  addEventListener: page.addEventListener.bind(page),
  dispatchEvent: page.dispatchEvent.bind(page),
};
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
}

export const STATIC = new URL("../../../src/tinkertable/web/static/", import.meta.url);

/** Imports one of the app's modules, by its path in `static/`. */
export function importApp(path) {
  return import(new URL(path, STATIC));
}

const { setImmediate } = globalThis; // Mocked timers replace it.

/** Lets every promise that can settle do so. */
export function settle() {
  return new Promise(setImmediate);
}

await (await importApp("i18n.js")).loadOwnStrings();
