// The dialogs that set a position up by hand, and that give its text and link.

import { t } from "../i18n.js";
import { AppError, errorMessage } from "../net/errors.js";
import { CopyField } from "../table/share.js";
import { Button, Setting as Row, Select } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";
import { readFields, writeFields } from "./fields.js";
import { keepPosition } from "./open.js";

/** @import { EnteredGame, Fields, Setting } from "../entry/types.js" */

/**
 * What is set up is the start of a turn, on a board of its own.
 * @param {{game: EnteredGame, text: string, setting: Setting, names?: string[], close: () => void}} props
 */
export function EditorDialog({ game, text, setting, names, close }) {
  const { Editor, passingFields } = game.entering;
  const [fields, setFields] = useState(() => {
    const { turn, ...all } = readFields(text);
    const kept = Object.entries(all).filter(([name]) => !passingFields.includes(name));
    return /** @type {Fields} */ ({ ...Object.fromEntries(kept), turn: `${Number(turn) || 0}` });
  });
  const [problem, setProblem] = useState("");
  /** @param {Fields} changes */
  const onChange = (changes) => {
    setFields({ ...fields, ...changes });
    setProblem("");
  };
  async function onClick() {
    try {
      location.hash = await keepPosition(writeFields(fields), names);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      setProblem(errorMessage(error, game.t));
    }
  }
  const label = t("editor.turn");
  const choices = setting.names.map((name, seat) => ({ value: `${seat}`, label: name }));
  const turn = { label, choices, value: fields.turn };
  const footer = [
    h("p", { class: "correction", role: "alert" }, problem),
    h(Button, { class: "primary", onClick }, t("editor.done")),
  ];
  return h(
    Dialog,
    { title: t("editor"), class: "editor", footer, close },
    h(Editor, { fields, setting, onChange }),
    h(Row, { name: label }, h(Select, { ...turn, onChange: (seat) => onChange({ turn: seat }) })),
  );
}

/** @param {{text: string, close: () => void}} props */
export function ShareDialog({ text, close }) {
  const link = `${location.origin}/${urls.position(text)}`;
  return h(
    Dialog,
    { title: t("analysis.share"), class: "narrow", close },
    h(
      "div",
      { class: "invitation" },
      h("p", null, t("analysis.share.text")),
      h(CopyField, { text, label: t("analysis.text") }),
      h(CopyField, { text: link, label: t("share.link"), isLink: true }),
    ),
  );
}
