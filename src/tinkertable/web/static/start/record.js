// Opens a record from a file, and keeps it for the replay page or the analysis board.

import { t } from "../i18n.js";
import { post } from "../net/api.js";
import { keepRecord } from "../replay/opened.js";
import { Button } from "../ui/controls.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useRef } from "../vendor/preact-hooks.js";

/** @import { Listing } from "../games.js" */

const HEAD_BYTES = 100_000;

/** @param {{games: Listing[]}} props */
export function RecordOpener({ games }) {
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {{currentTarget: HTMLInputElement}} event */
  async function onChange({ currentTarget: input }) {
    const file = input.files?.[0];
    if (file) await attempt(() => openRecord(file), await translatorFor(file, games));
    input.value = "";
  }
  const onClick = () => ref.current?.click();
  return [
    h(Button, { icon: "open", class: "quiet tool", onClick }, t("record.open")),
    h("input", {
      ref,
      type: "file",
      accept: ".json,.txt,application/json",
      hidden: true,
      onChange,
    }),
  ];
}

/**
 * Only a record's own game has words for the rule that it breaks.
 * @param {File} file
 * @param {Listing[]} games
 */
async function translatorFor(file, games) {
  const start = await file.slice(0, HEAD_BYTES).text();
  const named = (start.match(/"game"\s*:\s*"(\w+)"/i) ??
    start.match(/(\w+)\s*;/))?.[1].toLowerCase();
  return games.find(({ name }) => name === named)?.t ?? t;
}

/** @param {File} file */
async function openRecord(file) {
  const { record, moves } = await post("/app/records", file);
  const isStudy = record.tree || (record.start && moves === 0);
  location.hash = (isStudy ? urls.analysis : urls.record)(keepRecord(record));
}
