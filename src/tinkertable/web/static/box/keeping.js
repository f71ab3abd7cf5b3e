// A game with the real box as the server has it, and the changes that its keeper makes.

import { get, post } from "../net/api.js";
import { AppError } from "../net/errors.js";
import { FEW_TRIES, withRetries } from "../replay/retry.js";
import { attempt } from "../ui/toasts.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact-hooks.js";
import { keeperToken } from "./known.js";

/** @import { Box, EnteredJson } from "#server/api" */
/** @import { EnteredGame } from "../entry/types.js" */
/** @import { PageContext } from "../pages/types.js" */

/**
 * The game as it stood before a line, where the next line to be entered goes.
 * @typedef {{at: number, replaces: boolean, entered: EnteredJson}} Correction
 */

const POLL_MS = 1500;

/** @param {string} id */
export function fetchBox(id) {
  return get(`/app/boxes/${id}`, keeperToken(id));
}

/**
 * @param {string} id
 * @param {Box} first
 * @param {EnteredGame} game
 * @param {PageContext} context
 */
export function useBox(id, first, game, { signal, fail }) {
  const [state, setState] = useState({
    box: first,
    correction: /** @type {Correction | null} */ (null),
  });
  // Dialogs outlive the render that opened them, so actions read the latest state from here.
  const latest = useRef(state);
  const sending = useRef(false);
  // The lines before each change that was made on this screen, where all of them fit.
  const earlier = useRef(/** @type {string[][]} */ ([]));
  /** @type {(box: Box, correction?: Correction | null) => void} */
  const show = (box, correction = null) => {
    latest.current = { box, correction };
    setState(latest.current);
  };

  async function refresh() {
    const [summary] = await post("/app/box-summaries", { ids: [id] });
    if (!summary) return fail(new AppError("no_table"));
    if (summary.version <= latest.current.box.version || sending.current) return;
    const box = await fetchBox(id);
    if (box.version <= latest.current.box.version) return;
    earlier.current = [];
    show(box);
  }

  useLayoutEffect(() => {
    // A poll that fails is followed by the next.
    const timer = setInterval(() => document.hidden || refresh().catch(() => {}), POLL_MS);
    return () => clearInterval(timer);
  }, []);

  /** @type {(lines: string[], names?: string[]) => Promise<boolean>} */
  const save = async (lines, names = latest.current.box.names) => {
    if (sending.current) return false;
    sending.current = true;
    const change = { version: latest.current.box.version, lines, names };
    const send = () => post(`/app/boxes/${id}/lines`, change, keeperToken(id));
    const done = await attempt(async () => {
      const box = await withRetries(send, signal, FEW_TRIES);
      if (box) show(box);
    }, game.t);
    sending.current = false;
    return done;
  };

  /** @type {(at: number, removed: number, added?: string[]) => Promise<boolean>} */
  const splice = async (at, removed, added = []) => {
    const { record, entered } = latest.current.box;
    const lines = record.events;
    const done = await save([...lines.slice(0, at), ...added, ...lines.slice(at + removed)]);
    if (done && !entered.misfits.length) earlier.current.push(lines);
    return done;
  };

  const cancel = () => show(latest.current.box);

  /** Gives up a correction, or takes the last change back, or else the last line. */
  async function undo() {
    const { box, correction } = latest.current;
    if (correction) return cancel();
    const before = earlier.current.pop();
    if (!(await save(before ?? box.record.events.slice(0, -1))) && before) {
      earlier.current.push(before);
    }
  }

  /** @param {string[]} added */
  function enter(added) {
    const { box, correction } = latest.current;
    if (correction) return splice(correction.at, Number(correction.replaces), added);
    const lines = box.record.events;
    const at = box.entered.misfits[0]?.line ?? lines.length;
    // Where chance is due before a misfit, that is either a wrong outcome or the next move.
    return splice(at, Number(isSameKind(lines[at], added[0])), added);
  }

  /** @type {(at: number, replaces: boolean) => Promise<EnteredJson>} */
  const correct = async (at, replaces) => {
    const { box } = latest.current;
    const record = { ...box.record, events: box.record.events.slice(0, at) };
    const entered = await post("/app/entered", { record });
    if (box === latest.current.box) show(box, { at, replaces, entered });
    return entered;
  };

  return {
    ...state,
    latest,
    enter,
    correct,
    cancel,
    undo,
    // While a line does not fit, the last one may be out of sight.
    mayUndo: Boolean(
      state.correction ||
        earlier.current.length ||
        (state.box.record.events.length && !state.box.entered.misfits.length),
    ),
    remove: (/** @type {number} */ at) => splice(at, 1),
    rename: (/** @type {string[]} */ names) => save(latest.current.box.record.events, names),
  };
}

/**
 * The record of the lines that fit.
 * @param {Box} box
 */
export function fittingRecord({ record, entered }) {
  return { ...record, events: record.events.slice(0, entered.misfits[0]?.line) };
}

/** @type {(line: string | undefined, other: string) => boolean} */
export const isSameKind = (line, other) => line?.split(" ")[0] === other.split(" ")[0];
