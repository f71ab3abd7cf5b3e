// The game's part of the new-game form: its presets, its notes, and choosing or uploading cards.

import { post } from "../../../net/api.js";
import { Button, Select } from "../../../ui/controls.js";
import { Dialog, openDialog } from "../../../ui/dialog.js";
import { h } from "../../../vendor/preact.js";
import { useState } from "../../../vendor/preact-hooks.js";
import { CARD_FILES, MADE_FOR } from "../model/sets.js";
import { CardSetPage } from "./card-set.js";
import { FileButton, UploadReport, uploadCards } from "./upload.js";

/** @import { GameModule, Host, Options, Preset } from "../../../types.js" */
/** @import { Report } from "./upload.js" */

/**
 * The last seat's wins in a hundred games, by the number of players, from docs/fairness.md.
 * @type {Record<number, {rising: number, even: number}>}
 */
const LAST_SEAT_WINS = {
  2: { rising: 69, even: 49 },
  3: { rising: 58, even: 32 },
  4: { rising: 54, even: 24 },
};

/** @type {Preset[]} */
export const presets = Object.entries(MADE_FOR).map(([key, options]) => ({
  key,
  options: { cards: key, ...options },
}));

/** @type {NonNullable<GameModule["optionNote"]>} */
export function optionNote(name, _, players, t) {
  const wins = LAST_SEAT_WINS[players];
  return name === "start" && wins ? t("option.start.note", { players, ...wins }) : null;
}

/** @type {NonNullable<GameModule["optionControl"]>} */
export function optionControl(name, value, onChange, host) {
  return name === "cards" ? h(CardSetControl, { value, onChange, host }) : null;
}

/**
 * @param {{value: string | unknown[], onChange: (value: unknown, others?: Options) => void,
 *   host: Host}} props the value is a built-in set's name, or a user's rows
 */
function CardSetControl({ value, onChange, host }) {
  const { t } = host;
  const [uploaded, setUploaded] = useState(Array.isArray(value) ? value : null);
  const [report, setReport] = useState(/** @type {Report | null} */ (null));

  /** @param {unknown} set */
  function choose(set) {
    setReport(null);
    onChange(set, typeof set === "string" ? MADE_FOR[set] : {});
  }

  /** @param {File} file */
  async function read(file) {
    const { value: rows, warnings } = await post("/app/games/gizmos/options/cards", file);
    setUploaded(rows);
    choose(rows);
    return warnings;
  }

  async function openCardSet() {
    const { components } = await post("/app/games/gizmos/components", {
      options: { cards: value },
    });
    const frame = { components, options: { cards: value, ...MADE_FOR[String(value)] } };
    const children = h(CardSetPage, { frame, host });
    openDialog(Dialog, { title: t("page.cards"), class: "reading wide", children });
  }

  const onFile = (/** @type {File} */ file) => uploadCards(file, read, setReport, t);
  const choices = [
    ...presets.map(({ key }) => ({ value: key, label: t(`option.cards.${key}`) })),
    ...(uploaded ? [{ value: uploaded, label: t("upload.own", { count: uploaded.length }) }] : []),
  ];
  return h(
    "div",
    { class: "gizmos gz-upload" },
    h(
      "div",
      { class: "gz-upload-controls" },
      h(Select, { label: t("option.cards"), choices, value, onChange: choose }),
      h(Button, { onClick: openCardSet }, t("upload.look")),
      h(FileButton, { accept: CARD_FILES, onFile }, t("upload.button")),
    ),
    h(UploadReport, { report, t }),
  );
}
