// What this browser remembers. Where storage is forbidden or full, it lasts as long as the page.

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function readStored(key, fallback) {
  try {
    const text = unsaved.get(key) ?? localStorage.getItem(`tinkertable.${key}`);
    return JSON.parse(text ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function writeStored(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`tinkertable.${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}
