// Opens a record from a file, and keeps it for the replay screen.

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { post } from "../net/api.js";
import { readStored, writeStored } from "../storage.js";
import { button } from "../ui/controls.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";

/** @import { Listing } from "../games.js" */
/** @import { GameRecord } from "../types.js" */

const HEAD_BYTES = 100_000;

/** @returns {GameRecord | null} */
export function openedRecord() {
  return readStored("record", null);
}

/** @param {Listing[]} games */
export function recordOpener(games) {
  const chooser = el("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    async onchange() {
      const file = chooser.files?.[0];
      if (file) await attempt(() => open(file), await translatorFor(file, games));
      chooser.value = "";
    },
  });
  const look = { icon: /** @type {const} */ ("open"), look: "quiet tool" };
  return [button(t("record.open"), () => chooser.click(), look), chooser];
}

/**
 * Only a record's own game has words for the rule that it breaks.
 * @param {File} file
 * @param {Listing[]} games
 */
async function translatorFor(file, games) {
  const start = await file.slice(0, HEAD_BYTES).text();
  const named = start.match(/"game"\s*:\s*"(\w+)"/)?.[1];
  return games.find(({ name }) => name === named)?.t ?? t;
}

/** @param {File} file */
async function open(file) {
  writeStored("record", (await post("/app/records", file)).record);
  location.hash = urls.record;
}
