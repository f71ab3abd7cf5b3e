// The board: draws each frame, keeps the selection, and turns clicks and keys into moves.

import { el } from "../../../dom.js";
import { fromHint, isOpen, mayReturn, NOTHING } from "../model/selection.js";
import { patchChildren } from "../patch.js";
import { endingInWords } from "../text/describe.js";
import { actOut, dealIn } from "./animation.js";
import { createLens } from "./card-popover.js";
import { all, neighbour, setTabStops, shown } from "./keyboard.js";
import { market } from "./market.js";
import { bench, rivals } from "./players.js";
import { prompt, question } from "./prompt.js";
import { results } from "./results.js";

/** @import { Board, Host } from "../../../types.js" */
/** @import { Frame, Scene, Selection } from "../types.js" */

const MOST_MOVES_ACTED_OUT = 12;

/**
 * @param {HTMLElement} element
 * @param {Host} host
 * @returns {Board}
 */
export function createBoard(element, host) {
  const { t } = host;
  const table = el("div", { class: "gz-table", dir: "ltr" });
  const air = el("div", { class: "gz-air", dir: "ltr", "aria-hidden": true });
  const lens = createLens(table, (id) => current?.components.cards[id], t);
  const root = el("div", { class: "gizmos gz-board" }, table, air, lens.element);
  /** @type {Map<string, string>} */
  const visited = new Map();
  /** @type {Frame | null} */
  let current = null;
  /** @type {number | null} */
  let opened = null;
  let selection = NOTHING;
  let shared = false;
  let sending = false;
  let acting = false;

  /** @param {Frame} frame */
  async function update(frame) {
    const before = current;
    const moved = !before || decisionOf(before) !== decisionOf(frame);
    const lively = before !== null && follows(before, frame) && !host.reducedMotion;
    if (moved) selection = NOTHING;
    if (lively) {
      acting = true;
      await actOut({ table, air, host, draw: drawActed }, before, frame).finally(() => {
        acting = false;
      });
    } else if (frame.fresh > 0) host.sound("place");
    shared ||= before !== null && before.seat !== null && before.seat !== frame.seat;
    current = frame;
    const hint = frame.choices && frame.hint;
    if (hint) selection = fromHint(hint);
    redraw();
    if (lively) dealIn(table, before, frame);
    if (before && moved) tellLastRound(before, frame);
    if (hint && !frame.hintTitle) focusConfirm();
    else if (!hint && frame.choices && (moved || !before.choices)) guide();
    for (const piece of all(table, ".gz-pointed")) piece.scrollIntoView({ block: "nearest" });
  }

  /**
   * What is to be drawn, unless a move is being acted out.
   * @returns {Scene | null}
   */
  function scene() {
    if (!current || acting) return null;
    return {
      frame: sending ? { ...current, choices: null } : current,
      selection,
      opened,
      shared,
      t,
    };
  }

  function redraw() {
    const now = scene();
    if (now) draw(now);
  }

  /**
   * @param {Frame} frame
   * @param {string | null} spot
   */
  function drawActed(frame, spot = null) {
    draw({ frame, selection: { ...NOTHING, spot }, opened, shared, t });
  }

  /** @param {Scene} now */
  function draw(now) {
    const focused = document.activeElement;
    const hadFocus = focused instanceof HTMLElement && table.contains(focused);
    const middle = now.frame.over ? results(now) : market(now);
    const wanted = el("div", null, middle, bench(now), prompt(now), rivals(now));
    setTabStops(wanted, visited);
    patchChildren(table, wanted);
    lens.check();
    if (hadFocus && document.activeElement !== focused) {
      (focused.isConnected ? focused : shown(table, ".gz-prompt"))?.focus({ preventScroll: true });
    }
  }

  /**
   * @param {Frame} before
   * @param {Frame} frame
   */
  function tellLastRound(before, frame) {
    const { ending } = frame.position;
    if (!ending || frame.over || before.position.ending === ending) return;
    host.announce(endingInWords(frame, t));
    host.sound("bonus");
  }

  /** Leads the player to what a new decision is about. */
  function guide() {
    const now = scene();
    if (!now?.frame.choices) return;
    const action = now.frame.position.phase === "action";
    const first = shown(table, action ? '.gz-well[tabindex="0"]' : ".gz-can");
    if (!action) host.announce(question(now));
    if (!action) first?.scrollIntoView({ block: "nearest" });
    if (document.activeElement?.matches(".gz-prompt")) first?.focus({ preventScroll: true });
  }

  function focusConfirm() {
    shown(table, ".gz-prompt .primary:enabled")?.focus({ preventScroll: true });
  }

  /** @param {Selection} next */
  function select(next) {
    selection = next;
    host.sound("tap");
    lens.hide();
    redraw();
    focusConfirm();
  }

  function cancel() {
    const { spot } = selection;
    select(NOTHING);
    if (spot) shown(table, `[data-spot="${spot}"]`)?.focus();
    else guide();
  }

  /** @param {string[]} moves */
  async function play(moves) {
    sending = true;
    selection = { ...NOTHING, spot: selection.spot };
    redraw();
    try {
      await host.play(moves);
    } finally {
      sending = false;
      selection = NOTHING;
      redraw();
      guide();
    }
  }

  /** @param {HTMLElement} piece */
  function press(piece) {
    const { spot, card, keep, unfold, play: moves, return: colour } = piece.dataset;
    const now = scene();
    if (unfold) {
      opened = opened === Number(unfold) ? null : Number(unfold);
      redraw();
    } else if (!now?.frame.choices) {
      if (card) lens.show(piece);
    } else if (moves) play(moves.split(","));
    else if ("cancel" in piece.dataset || spot === selection.spot) cancel();
    else if (spot && isOpen(spot, now.frame)) select({ ...NOTHING, spot });
    else if (keep) setAside(selection.returning.replace(keep, ""), now.frame);
    else if (colour && mayReturn(colour, now)) setAside(selection.returning + colour, now.frame);
    else if (card) lens.show(piece);
  }

  /**
   * @param {string} returning
   * @param {Frame} frame
   */
  function setAside(returning, frame) {
    select({ ...NOTHING, returning });
    const count = frame.position.amount - returning.length;
    if (count > 0) host.announce(t("prompt.discard.more", { count }));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || !(event.target instanceof Element))
      return;
    const digit = /^(?:Digit|Numpad)([1-5])$/.exec(event.code);
    const from = shown(table, `[data-spot="${selection.spot}"]`);
    const piece = event.target.closest(".gz-spot") ?? from ?? event.target;
    const next = event.target.matches(".gz-results") ? null : neighbour(table, piece, event.key);
    if (next) next.focus();
    else if (digit) {
      const piles = all(table, "button.gz-pile");
      (piles.length ? piles : all(table, ".gz-well"))[Number(digit[1]) - 1]?.click();
    } else if (event.key === "Escape") {
      lens.hide();
      if (selection !== NOTHING && scene()?.frame.choices) cancel();
    } else if (!(event.repeat && event.target.matches("[data-play]"))) return;
    // The last case is a key held down, which must not go on to confirm what it has selected.
    event.preventDefault();
  }

  table.addEventListener("keydown", onKey);
  table.addEventListener("click", ({ target, detail }) => {
    const piece = target instanceof Element && target.closest("button, [data-return], [data-keep]");
    if (!(piece instanceof HTMLElement)) return;
    // A double click must not undo its own choice, nor press the button that takes another's place.
    if (detail < 2 || !piece.matches('[data-play], [aria-pressed="true"]')) press(piece);
  });
  table.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.matches(".gz-spot")) return;
    const group = target.closest("[data-group]")?.getAttribute("data-group");
    visited.set(group ?? "", target.dataset.key ?? "");
    setTabStops(table, visited);
  });
  element.append(root);

  return {
    update,
    destroy() {
      lens.hide();
      root.remove();
    },
  };
}

/**
 * Tells one decision from another, so that a selection outlasts a frame that changes nothing.
 * @param {Frame} frame
 */
function decisionOf({ seat, log, position }) {
  return JSON.stringify([seat, log.length, position]);
}

/**
 * Whether a frame is another with a few more moves, which can be acted out.
 * @param {Frame} before
 * @param {Frame} frame
 */
function follows(before, { fresh, log }) {
  const continues = before.log.every(({ move }, at) => move === log[at]?.move);
  return (
    fresh > 0 &&
    fresh <= MOST_MOVES_ACTED_OUT &&
    before.log.length + fresh === log.length &&
    continues
  );
}
