// The list of moves, with the table's notices between them.

import { t } from "../i18n.js";
import { readStored, writeStored } from "../storage.js";
import { classes } from "../ui/classes.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../vendor/preact-hooks.js";

/** @import { Game } from "../games.js" */
/** @import { Entry, Frame } from "../types.js" */

/** @typedef {{text: string, name?: string, moves?: number, missed?: boolean}} Row */

/**
 * @typedef {object} Log
 * @property {Game} game
 * @property {Frame} [frame]
 * @property {{moves: number, text: string}[]} [notices]
 * @property {number} [missedFrom] the first move that was made while the reader was away
 * @property {number} [current] the move to point at
 * @property {(moves: number) => void} [onPick] makes each move a button
 */

const wideScreen = matchMedia("(min-width: 75rem)");

/** @type {WeakMap<Entry, string>} */
const descriptions = new WeakMap();

/** @type {(game: Game, entry: Entry, frame: Frame) => string} */
export const describeEntry = (game, entry, frame) => {
  const text = descriptions.get(entry) ?? game.module.describe(entry, frame, game.t);
  descriptions.set(entry, text);
  return text;
};

/** @type {(frame: Frame, index: number) => string} who made an entry of the log */
export const moverOf = ({ movers, names, log }, index) => movers?.[index] ?? names[log[index].seat];

/**
 * The log lies beside the board where there is room, and else opens over it.
 * @param {Log} log
 */
export function useLogPanel(log) {
  const [wide, setWide] = useState(wideScreen.matches);
  const [wanted, setWanted] = useState(() => readStored("log", true));
  // A replay's log starts at the current move. Any other, and one opened by its button, at the end.
  const [toEnd, setToEnd] = useState(log.current === undefined);
  const [inDialog, setInDialog] = useState(false);
  useLayoutEffect(() => {
    const onChange = () => setWide(wideScreen.matches);
    wideScreen.addEventListener("change", onChange);
    return () => wideScreen.removeEventListener("change", onChange);
  }, []);
  const [beside, close] = [wide && wanted, () => setInDialog(false)];
  const onClick = () => {
    setToEnd(true);
    if (!wide) return setInDialog(true);
    writeStored("log", !wanted);
    setWanted(!wanted);
  };
  /** @param {number} moves */
  const pick = (moves) => {
    close();
    log.onPick?.(moves);
  };
  // A hidden list cannot be scrolled, so it is made anew when it appears.
  const list = h(MoveLog, { ...log, key: beside, toEnd, onPick: log.onPick && pick });
  const expanded = { "aria-expanded": wide ? beside : undefined };
  return {
    button: h(Button, { ...expanded, icon: "log", class: "quiet tool", onClick }, t("log")),
    panel: inDialog
      ? h(Dialog, { title: t("log"), class: "log-dialog", close }, list)
      : h("div", { class: "layout-side panel", hidden: !beside }, h("h2", null, t("log")), list),
  };
}

/** @param {Element} list */
function isNearEnd({ scrollHeight, scrollTop, clientHeight }) {
  return scrollHeight - scrollTop - clientHeight < 60;
}

/** @param {Log & {toEnd: boolean}} log */
function MoveLog(log) {
  const { frame, notices, missedFrom, current, onPick } = log;
  const rows = useMemo(() => logRows(log), [frame, notices, missedFrom]);
  const ref = useRef(/** @type {any} */ (null));
  // Measured before the new rows are drawn: someone who has scrolled back is left there.
  const following = useMemo(() => !ref.current || isNearEnd(ref.current), [rows]);
  useLayoutEffect(() => {
    if (current === 0) ref.current.scrollTop = 0;
    ref.current.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current]);
  useLayoutEffect(() => {
    if (following && log.toEnd) ref.current.scrollTop = ref.current.scrollHeight;
  }, [rows]);
  const pointed = current ? rows.find(({ moves = 0 }) => moves >= current)?.moves : undefined;
  const items = rows.map(({ text, name, moves, missed }) => {
    if (!moves) return h("li", { class: "notice" }, text);
    const words = onPick
      ? h("button", { type: "button", tabindex: -1, onClick: () => onPick(moves) }, text)
      : h("span", null, text);
    const style = classes("move", name && "turn-start", missed && "missed");
    const item = { class: style, "aria-current": moves === pointed ? "step" : undefined };
    return h("li", item, name && h("bdi", null, name), " ", words);
  });
  const group = { ref, class: "log", tabindex: 0, role: "group", "aria-label": t("log") };
  return h("div", group, h("ol", { "data-empty": t("log.empty") }, items));
}

/**
 * A player's name heads each run of their moves, and a notice breaks the run. The moves of one
 * decision share a row.
 * @param {Log} log
 * @returns {Row[]}
 */
export function logRows({ game, frame, notices = [], missedFrom = Infinity }) {
  if (!frame) return [];
  const { log } = frame;
  // A take-back moves the notices from among the moves that it erased to where it was made.
  const places = notices.map((_, at) =>
    Math.min(log.length, ...notices.slice(at).map(({ moves }) => moves)),
  );
  /** @type {(moves: number) => Row[]} */
  const noticesAfter = (moves) =>
    notices.filter((_, at) => places[at] === moves).map(({ text }) => ({ text }));
  const rows = noticesAfter(0);
  /** @type {Entry | undefined} all that the last row tells */
  let told;
  for (const [index, entry] of log.entries()) {
    const name = moverOf(frame, index);
    const sameRun =
      log[index - 1]?.seat === entry.seat &&
      moverOf(frame, index - 1) === name &&
      rows.at(-1)?.moves;
    const joined = sameRun && told && game.module.joinEntries?.(told, entry);
    const begun = joined ? rows.pop() : { name: sameRun ? undefined : name };
    told = joined || entry;
    rows.push({
      text: describeEntry(game, told, frame),
      name: begun?.name,
      moves: index + 1,
      missed: index >= missedFrom,
    });
    rows.push(...noticesAfter(index + 1));
  }
  return rows;
}
