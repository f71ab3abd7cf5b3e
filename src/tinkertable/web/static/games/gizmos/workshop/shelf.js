// The sets that this browser keeps. With pictures they outgrow localStorage, so they are in IndexedDB.

import { AppError } from "../../../net/errors.js";

/** @typedef {Record<string, string>} Row a card, as a spreadsheet's cells by column */

/**
 * `revision` counts the times that it has been saved.
 * @typedef {{key: string, revision: number, name: string, chain: string, rows: Row[]}} KeptSet
 */

const STORE = "sets";

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

function openDatabase() {
  opened ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("tinkertable.gizmos", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return opened;
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => {result: T}} work
 * @returns {Promise<T>} once it is on the disk
 */
async function transact(mode, work) {
  try {
    const transaction = (await openDatabase()).transaction(STORE, mode);
    const request = work(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    return request.result;
  } catch {
    opened = null;
    throw new AppError("not_kept");
  }
}

function newKey() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** @returns {Promise<KeptSet[]>} */
export async function listSets() {
  const sets = await transact("readonly", (store) => store.getAll());
  return sets.sort((one, other) => one.name.localeCompare(other.name));
}

/** @type {(key: string) => Promise<KeptSet | undefined>} */
export const findSet = (key) => transact("readonly", (store) => store.get(key));

/** @type {(key: string) => Promise<undefined>} */
export const deleteSet = (key) => transact("readwrite", (store) => store.delete(key));

/**
 * Saves a set, unless another tab has saved it since this revision.
 * @param {KeptSet} set
 * @returns {Promise<boolean>}
 */
export function saveSet(set) {
  return transact("readwrite", (store) => {
    const [stored, saved] = [store.get(set.key), { result: false }];
    stored.onsuccess = () => {
      saved.result = (stored.result?.revision ?? set.revision) === set.revision;
      if (saved.result) store.put({ ...set, revision: set.revision + 1 });
    };
    return saved;
  });
}

/**
 * Keeps a new set, under a name that no other has.
 * @param {Pick<KeptSet, "name" | "chain" | "rows">} set
 * @returns {Promise<KeptSet>}
 */
export async function addSet({ name, chain, rows }) {
  const taken = (await listSets()).map((other) => other.name);
  const added = { key: newKey(), revision: 0, name: unused(name, taken, " "), chain, rows };
  await saveSet(added);
  return { ...added, revision: 1 };
}

/**
 * A name, with a number after it if it is taken.
 * @param {string} name
 * @param {string[]} taken
 * @param {string} joint
 */
export function unused(name, taken, joint) {
  let [candidate, count] = [name, 1];
  while (taken.includes(candidate)) candidate = `${name}${joint}${++count}`;
  return candidate;
}
