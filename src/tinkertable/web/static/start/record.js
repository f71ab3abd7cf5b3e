// Opens a record from a file, and keeps it for the replay screen.

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { post } from "../net/api.js";
import { to } from "../routes.js";
import { recall, remember } from "../stored.js";
import { button } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";

/** @import { GameRecord } from "../types.js" */

/** @returns {GameRecord | null} */
export function openedRecord() {
  return recall("record", null);
}

export function recordOpener() {
  const chooser = el("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    async onchange() {
      const file = chooser.files?.[0];
      if (file) await attempt(() => open(file));
      chooser.value = "";
    },
  });
  const look = { icon: /** @type {const} */ ("open"), look: "quiet tool" };
  return [button(t("record.open"), () => chooser.click(), look), chooser];
}

/** @param {File} file */
async function open(file) {
  remember("record", (await post("/app/records", file)).record);
  location.hash = to.record;
}
