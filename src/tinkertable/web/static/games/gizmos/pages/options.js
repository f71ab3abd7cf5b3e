// The game's part of the new-game form: its presets, its notes, and choosing or uploading cards.

import { el, fill } from "../../../dom.js";
import { catalogue, post } from "../../../net/api.js";
import { AppError } from "../../../net/errors.js";
import { button, keepingFocus, select } from "../../../ui/controls.js";
import { openDialog } from "../../../ui/dialog.js";
import { report } from "../text/card-errors.js";
import { showCardSet } from "./card-set.js";

/** @import { Host, Options, Preset, Translate } from "../../../types.js" */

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

const { games, limits } = await catalogue();
const offered = games.find(({ name }) => name === "gizmos")?.options;
const cardsOption = offered?.find(({ name }) => name === "cards");
/** @type {string[]} */
const BUILT_IN = cardsOption?.values ?? [];

/** @type {Preset[]} */
export const presets = BUILT_IN.map((key) => ({ key, options: { cards: key, ...MADE_FOR[key] } }));

/**
 * @param {string} name
 * @param {unknown} _
 * @param {number} players
 * @param {Translate} t
 */
export function optionNote(name, _, players, t) {
  const wins = LAST_SEAT_WINS[players];
  return name === "start" && wins ? t("option.start.note", { players, ...wins }) : null;
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {(value: unknown, others?: Options) => void} onChange
 * @param {Host} host
 */
export function optionControl(name, value, onChange, host) {
  return name === "cards" ? cardsControl(value, onChange, host) : null;
}

/**
 * @param {unknown} first a built-in set's name, or a user's rows
 * @param {(value: unknown, others?: Options) => void} onChange
 * @param {Host} host
 */
function cardsControl(first, onChange, host) {
  const { t } = host;
  let chosen = first;
  let own = Array.isArray(first)
    ? { value: first, label: t("upload.own", { count: first.length }) }
    : null;
  const controls = el("div", { class: "gz-upload-controls" });
  const findings = el("div", { class: "gz-upload-report", role: "status" });
  const picker = el("input", {
    type: "file",
    accept: ".csv,.tsv,.txt,.xlsx",
    hidden: true,
    onchange: upload,
  });

  /** @param {unknown} value */
  function choose(value) {
    chosen = value;
    draw();
    onChange(value, typeof value === "string" ? MADE_FOR[value] : {});
  }

  async function upload() {
    const [file] = picker.files ?? [];
    picker.value = ""; // so that the same file can be chosen again, once it is mended
    if (!file) return;
    fill(findings, el("p", null, t("upload.reading", { file: file.name })));
    try {
      if (file.size > limits.upload_bytes)
        throw new AppError("too_large", { most: limits.upload_bytes });
      const { value, warnings } = await post("/app/games/gizmos/options/cards", file);
      own = { value, label: t("upload.own", { count: value.length }) };
      choose(value);
      const title = t(warnings.length ? "upload.warnings" : "upload.fine", { file: file.name });
      fill(findings, report(title, warnings, t));
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      const problems = error.problems.length ? error.problems : [error];
      fill(findings, report(t("upload.refused", { file: file.name }), problems, t, "gz-error"));
    }
    findings.scrollIntoView({ block: "nearest" });
  }

  async function openCardSet() {
    const frame = await post("/app/games/gizmos/components", { options: { cards: chosen } });
    const page = el("div");
    openDialog(t("page.cards"), page, { look: "reading wide" });
    showCardSet(page, frame, host);
  }

  function draw() {
    /** @type {{value: unknown, label: string}[]} */
    const sets = BUILT_IN.map((value) => ({ value, label: t(`option.cards.${value}`) }));
    const pick = (/** @type {unknown} */ value) => {
      fill(findings);
      choose(value);
    };
    keepingFocus(controls, () =>
      fill(
        controls,
        select(t("option.cards"), own ? [...sets, own] : sets, chosen, pick),
        button(t("upload.look"), openCardSet),
        cardsOption?.upload && button(t("upload.button"), () => picker.click()),
      ),
    );
  }

  draw();
  return el("div", { class: "gizmos gz-upload" }, controls, picker, findings);
}
