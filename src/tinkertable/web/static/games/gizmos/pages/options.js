// The game's part of the new-game form: its presets, its notes, and choosing or uploading cards.

import { catalogue, post } from "../../../net/api.js";
import { AppError } from "../../../net/errors.js";
import { Button, Select } from "../../../ui/controls.js";
import { Dialog, openDialog } from "../../../ui/dialog.js";
import { h } from "../../../vendor/preact.js";
import { useLayoutEffect, useRef, useState } from "../../../vendor/preact-hooks.js";
import { cardErrorText } from "../text/card-errors.js";
import { CardSetPage } from "./card-set.js";

/** @import { GameModule, Host, Options, Preset } from "../../../types.js" */
/** @import { CardError } from "../text/card-errors.js" */

/** @typedef {{title: string, errors?: CardError[], failed?: boolean}} Report on a file */

/** @type {Record<string, Options>} the options that each built-in set was made for */
const MADE_FOR = { standard: { chain: "endless" }, cascade: { chain: "once" } };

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
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const status = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (report?.errors) status.current?.scrollIntoView({ block: "nearest" });
  }, [report]);

  /** @param {unknown} set */
  function choose(set) {
    setReport(null);
    onChange(set, typeof set === "string" ? MADE_FOR[set] : {});
  }

  /** @param {{currentTarget: HTMLInputElement}} event */
  async function upload({ currentTarget }) {
    const [file] = currentTarget.files ?? [];
    currentTarget.value = ""; // so that the same file can be chosen again, once it is mended
    if (!file) return;
    const params = { file: file.name };
    setReport({ title: t("upload.reading", params) });
    try {
      const { limits } = await catalogue();
      if (file.size > limits.upload_bytes)
        throw new AppError("too_large", { most: limits.upload_bytes });
      const { value: rows, warnings } = await post("/app/games/gizmos/options/cards", file);
      setUploaded(rows);
      choose(rows);
      const title = t(warnings.length ? "upload.warnings" : "upload.fine", params);
      setReport({ title, errors: warnings });
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      const errors = error.problems.length ? error.problems : [error];
      setReport({ title: t("upload.refused", params), errors, failed: true });
    }
  }

  async function openCardSet() {
    const frame = await post("/app/games/gizmos/components", { options: { cards: value } });
    const children = h(CardSetPage, { frame, host });
    openDialog(Dialog, { title: t("page.cards"), class: "reading wide", children });
  }

  const choices = [
    ...presets.map(({ key }) => ({ value: key, label: t(`option.cards.${key}`) })),
    ...(uploaded ? [{ value: uploaded, label: t("upload.own", { count: uploaded.length }) }] : []),
  ];
  const errors = report?.errors?.map((error) => h("li", null, cardErrorText(error, t))) ?? [];
  const accept = ".csv,.tsv,.txt,.xlsx";
  return h(
    "div",
    { class: "gizmos gz-upload" },
    h(
      "div",
      { class: "gz-upload-controls" },
      h(Select, { label: t("option.cards"), choices, value, onChange: choose }),
      h(Button, { onClick: openCardSet }, t("upload.look")),
      h(Button, { onClick: () => input.current?.click() }, t("upload.button")),
    ),
    h("input", { ref: input, type: "file", accept, hidden: true, onChange: upload }),
    h(
      "div",
      { ref: status, class: "gz-upload-report", role: "status" },
      report && h("p", { class: report.failed ? "gz-error" : null }, report.title),
      errors.length > 0 && h("ul", { tabIndex: 0, "aria-label": report?.title }, errors),
    ),
  );
}
