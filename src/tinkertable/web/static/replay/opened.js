// The records that were opened from files, and analyses. Each has its own address.

import { AppError } from "../net/errors.js";
import { readStored, writeStored } from "../storage.js";

/** @import { GameRecord } from "#server/api" */

// The seats' tokens are in the same storage, and must always find room.
const MAX_KEPT_LENGTH = 1_000_000;

export const keptRecords = () =>
  readStored("records", /** @type {{key: number, record: GameRecord}[]} */ ([]));

/**
 * Forgets the oldest records, if there is no room for them beside this one.
 * @param {GameRecord} record
 * @returns {string} its key
 */
export function keepRecord(record) {
  const key = String(Math.max(Date.now(), ...keptRecords().map((older) => older.key + 1)));
  replaceRecord(key, record);
  return key;
}

/**
 * @param {string} key
 * @param {GameRecord} record which then counts as the newest
 */
export function replaceRecord(key, record) {
  const others = keptRecords().filter((each) => String(each.key) !== key);
  const records = [...others, { key: Number(key), record }];
  while (records.length > 1 && JSON.stringify(records).length > MAX_KEPT_LENGTH) records.shift();
  writeStored("records", records);
}

/** @param {string} [key] an address without one is for the lone `record` that browsers may hold */
export function keptRecord(key) {
  const record = key
    ? keptRecords().find((each) => String(each.key) === key)?.record
    : readStored("record", /** @type {GameRecord | null} */ (null));
  if (!record) throw new AppError("no_record");
  return record;
}
