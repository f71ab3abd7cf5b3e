// The records that were opened from files. Each has its own address, so tabs do not mix them up.

import { AppError } from "../net/errors.js";
import { readStored, writeStored } from "../storage.js";

/** @import { GameRecord } from "#server/api" */

// The seats' tokens are in the same storage, and must always find room.
const MAX_KEPT_LENGTH = 1_000_000;

const kept = () => readStored("records", /** @type {{key: number, record: GameRecord}[]} */ ([]));

/**
 * Forgets the oldest records, if there is no room for them beside this one.
 * @param {GameRecord} record
 * @returns {string} its key
 */
export function keepRecord(record) {
  const older = kept();
  const key = Math.max(Date.now(), (older.at(-1)?.key ?? 0) + 1);
  const records = [...older, { key, record }];
  while (records.length > 1 && JSON.stringify(records).length > MAX_KEPT_LENGTH) records.shift();
  writeStored("records", records);
  return String(key);
}

/** @param {string} [key] an address without one is for the lone `record` that browsers may hold */
export function keptRecord(key) {
  const record = key
    ? kept().find((each) => String(each.key) === key)?.record
    : readStored("record", /** @type {GameRecord | null} */ (null));
  if (!record) throw new AppError("no_record");
  return record;
}
