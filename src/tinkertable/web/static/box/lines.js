// The list of all that has been entered, in which any line can be corrected.

import { nameLine } from "../entry/game.js";
import { list, number, t } from "../i18n.js";
import { AppError, errorMessage } from "../net/errors.js";
import { describeEntry } from "../table/log.js";
import { classes } from "../ui/classes.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact-hooks.js";

/** @import { Box, Misfit } from "#server/api" */
/** @import { EnteredGame, Setting } from "../entry/types.js" */
/** @import { Frame } from "../types.js" */

/**
 * @typedef {object} Lines
 * @property {EnteredGame} game
 * @property {Box} box
 * @property {Setting} setting
 * @property {(at: number, replaces: boolean) => unknown} onCorrect
 * @property {(at: number) => unknown} onRemove
 */

/**
 * @param {Pick<Lines, "game" | "box" | "setting">} lines
 * @param {number} at
 */
export function describeLine({ game, box: { entered, record }, setting }, at) {
  const frame = /** @type {Frame | null} */ (entered.frame);
  const entry = frame?.log[entered.move_lines.indexOf(at)];
  if (!frame || !entry) return nameLine(game, record.events[at], setting, frame);
  const move = describeEntry(game, entry, { ...frame, names: setting.names });
  return t("log.spoken", { name: setting.names[entry.seat], move });
}

/** @type {(game: EnteredGame, misfit: Misfit) => string} */
const reasonOf = (game, { error }) =>
  errorMessage(new AppError(error.code, error.params, error.message), game.t);

/** @param {Lines & {close: () => void}} props */
export function LinesDialog({ close, ...lines }) {
  const { game, box, onCorrect, onRemove } = lines;
  const [open, setOpen] = useState(/** @type {number | null} */ (null));
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const wanted = ref.current?.querySelector(
      open === null ? ".misfit, li:last-child" : ".actions",
    );
    wanted?.scrollIntoView({ block: "nearest" });
  }, [open]);
  /** @type {(key: string, action: () => unknown) => unknown} */
  const button = (key, action) => {
    const onClick = () => {
      close();
      return action();
    };
    return h(Button, { class: "small", "data-action": key, onClick }, t(`box.${key}`));
  };
  const waitingFrom = box.entered.misfits[0]?.line ?? Infinity;
  const rows = box.record.events.map((_, at) => {
    const misfit = box.entered.misfits.find(({ line }) => line === at);
    const onClick = () => setOpen(at === open ? null : at);
    const actions = [
      at <= waitingFrom && button("correct", () => onCorrect(at, true)),
      at <= waitingFrom && button("insert", () => onCorrect(at, false)),
      button("remove", () => onRemove(at)),
    ];
    return h(
      "li",
      { class: classes(misfit && "misfit") },
      h(
        "button",
        { type: "button", "aria-expanded": at === open, onClick },
        h("small", null, number(at + 1)),
        h("span", null, describeLine(lines, at), misfit && h("b", null, reasonOf(game, misfit))),
      ),
      at === open && h("div", { class: "actions" }, actions),
    );
  });
  return h(
    Dialog,
    { title: t("log"), class: "lines", close },
    h("p", { class: "soft" }, t(rows.length ? "box.lines.help" : "log.empty")),
    h("ol", { ref }, rows),
  );
}

/** @param {Lines} lines */
export function MisfitBanner(lines) {
  const { game, box, onCorrect, onRemove } = lines;
  const [first, ...others] = box.entered.misfits;
  const what = { number: first.line + 1, line: describeLine(lines, first.line) };
  const numbers = list(others.map(({ line }) => number(line + 1)));
  const words = [
    t("box.misfit", what),
    reasonOf(game, first),
    others.length > 0 && t("box.misfits", { numbers }),
  ];
  const correct = { class: "primary small", onClick: () => onCorrect(first.line, true) };
  return h(
    "div",
    { class: "banner panel asking misfit", role: "alert" },
    h("p", null, words.filter(Boolean).join(" ")),
    h(
      "div",
      { class: "actions" },
      h(Button, { class: "small", onClick: () => onRemove(first.line) }, t("box.remove")),
      h(Button, correct, t("box.correct")),
    ),
  );
}
