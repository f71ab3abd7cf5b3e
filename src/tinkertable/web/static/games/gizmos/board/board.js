// The board: draws each frame, keeps the selection, and turns clicks and keys into moves.

import { el } from "../../../dom.js";
import { isSelectable, mayDiscard, NO_SELECTION, selectionFromHint } from "../model/selection.js";
import { patchChildren } from "../patch.js";
import { endingText } from "../text/describe.js";
import { animateDeals, animateMoves } from "./animation.js";
import { createCardPopover } from "./card-popover.js";
import { neighbour, queryAll, queryVisible, setTabStops } from "./keyboard.js";
import { market } from "./market.js";
import { opponents, ownPanel } from "./players.js";
import { prompt, question } from "./prompt.js";
import { results } from "./results.js";

/** @import { Board, Host } from "../../../types.js" */
/** @import { Frame, Scene, Selection } from "../types.js" */

const MAX_MOVES_ACTED_OUT = 12;

/**
 * @param {HTMLElement} element
 * @param {Host} host
 * @returns {Board}
 */
export function createBoard(element, host) {
  const { t } = host;
  const table = el("div", { class: "gz-table", dir: "ltr" });
  const flightLayer = el("div", { class: "gz-flights", dir: "ltr", "aria-hidden": true });
  const popover = createCardPopover(table, (id) => current?.components.cards[id], t);
  const root = el("div", { class: "gizmos gz-board" }, table, flightLayer, popover.element);
  /** @type {Map<string, string>} */
  const visited = new Map();
  /** @type {Frame | null} */
  let current = null;
  /** @type {number | null} */
  let expanded = null;
  let selection = NO_SELECTION;
  let shared = false;
  let sending = false;
  let animating = false;

  /** @param {Frame} frame */
  async function update(frame) {
    const before = current;
    const moved = !before || decisionKey(before) !== decisionKey(frame);
    const animated = before !== null && canAnimate(before, frame) && !host.reducedMotion;
    if (moved) selection = NO_SELECTION;
    if (animated) {
      animating = true;
      await animateMoves({ table, flightLayer, host, draw: drawAnimated }, before, frame).finally(
        () => {
          animating = false;
        },
      );
    } else if (frame.fresh > 0) host.sound("place");
    shared ||= before !== null && before.seat !== null && before.seat !== frame.seat;
    current = frame;
    const hint = frame.choices && frame.hint;
    if (hint) selection = selectionFromHint(hint);
    redraw();
    if (animated) animateDeals(table, before, frame);
    if (before && moved) announceLastRound(before, frame);
    if (hint && !frame.hintTitle) focusConfirm();
    else if (!hint && frame.choices && (moved || !before.choices)) focusDecision();
    for (const piece of queryAll(table, ".gz-highlighted"))
      piece.scrollIntoView({ block: "nearest" });
  }

  /**
   * What is to be drawn, unless a move is being acted out.
   * @returns {Scene | null}
   */
  function scene() {
    if (!current || animating) return null;
    return {
      frame: sending ? { ...current, choices: null } : current,
      selection,
      expanded,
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
   * @param {string | null} item
   */
  function drawAnimated(frame, item = null) {
    draw({ frame, selection: { ...NO_SELECTION, item }, expanded, shared, t });
  }

  /** @param {Scene} now */
  function draw(now) {
    const focused = document.activeElement;
    const hadFocus = focused instanceof HTMLElement && table.contains(focused);
    const middle = now.frame.over ? results(now) : market(now);
    const wanted = el("div", null, middle, ownPanel(now), prompt(now), opponents(now));
    setTabStops(wanted, visited);
    patchChildren(table, wanted);
    popover.check();
    if (hadFocus && document.activeElement !== focused) {
      (focused.isConnected ? focused : queryVisible(table, ".gz-prompt"))?.focus({
        preventScroll: true,
      });
    }
  }

  /**
   * @param {Frame} before
   * @param {Frame} frame
   */
  function announceLastRound(before, frame) {
    const { ending } = frame.position;
    if (!ending || frame.over || before.position.ending === ending) return;
    host.announce(endingText(frame, t));
    host.sound("bonus");
  }

  /** Leads the player to what a new decision is about. */
  function focusDecision() {
    const now = scene();
    if (!now?.frame.choices) return;
    const action = now.frame.position.phase === "action";
    const first = queryVisible(table, action ? '.gz-handful[tabindex="0"]' : ".gz-playable");
    if (!action) host.announce(question(now));
    if (!action) first?.scrollIntoView({ block: "nearest" });
    if (document.activeElement?.matches(".gz-prompt")) first?.focus({ preventScroll: true });
  }

  function focusConfirm() {
    queryVisible(table, ".gz-prompt .primary:enabled")?.focus({ preventScroll: true });
  }

  /** @param {Selection} next */
  function select(next) {
    selection = next;
    host.sound("tap");
    popover.hide();
    redraw();
    focusConfirm();
  }

  function cancel() {
    const { item } = selection;
    select(NO_SELECTION);
    if (item) queryVisible(table, `[data-item="${item}"]`)?.focus();
    else focusDecision();
  }

  /** @param {string[]} moves */
  async function play(moves) {
    sending = true;
    selection = { ...NO_SELECTION, item: selection.item };
    redraw();
    try {
      await host.play(moves);
    } finally {
      sending = false;
      selection = NO_SELECTION;
      redraw();
      focusDecision();
    }
  }

  /** @param {HTMLElement} piece */
  function press(piece) {
    const { item, card, keep, expand, play: moves, return: colour } = piece.dataset;
    const now = scene();
    if (expand) {
      expanded = expanded === Number(expand) ? null : Number(expand);
      redraw();
    } else if (!now?.frame.choices) {
      if (card) popover.show(piece);
    } else if (moves) play(moves.split(","));
    else if ("cancel" in piece.dataset || item === selection.item) cancel();
    else if (item && isSelectable(item, now.frame)) select({ ...NO_SELECTION, item });
    else if (keep) selectDiscards(selection.returning.replace(keep, ""), now.frame);
    else if (colour && mayDiscard(colour, now))
      selectDiscards(selection.returning + colour, now.frame);
    else if (card) popover.show(piece);
  }

  /**
   * @param {string} returning
   * @param {Frame} frame
   */
  function selectDiscards(returning, frame) {
    select({ ...NO_SELECTION, returning });
    const count = frame.position.amount - returning.length;
    if (count > 0) host.announce(t("prompt.discard.more", { count }));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || !(event.target instanceof Element))
      return;
    const digit = /^(?:Digit|Numpad)([1-5])$/.exec(event.code);
    const from = queryVisible(table, `[data-item="${selection.item}"]`);
    const piece = event.target.closest(".gz-item") ?? from ?? event.target;
    const next = event.target.matches(".gz-results") ? null : neighbour(table, piece, event.key);
    if (next) next.focus();
    else if (digit) {
      const piles = queryAll(table, "button.gz-pile");
      (piles.length ? piles : queryAll(table, ".gz-handful"))[Number(digit[1]) - 1]?.click();
    } else if (event.key === "Escape") {
      popover.hide();
      if (selection !== NO_SELECTION && scene()?.frame.choices) cancel();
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
    if (!(target instanceof HTMLElement) || !target.matches(".gz-item")) return;
    const group = target.closest("[data-group]")?.getAttribute("data-group");
    visited.set(group ?? "", target.dataset.key ?? "");
    setTabStops(table, visited);
  });
  element.append(root);

  return {
    update,
    destroy() {
      popover.hide();
      root.remove();
    },
  };
}

/**
 * Tells one decision from another, so that a selection outlasts a frame that changes nothing.
 * @param {Frame} frame
 */
function decisionKey({ seat, log, position }) {
  return JSON.stringify([seat, log.length, position]);
}

/**
 * Whether a frame is another with a few more moves, which can be acted out.
 * @param {Frame} before
 * @param {Frame} frame
 */
function canAnimate(before, { fresh, log }) {
  const continues = before.log.every(({ move }, at) => move === log[at]?.move);
  return (
    fresh > 0 &&
    fresh <= MAX_MOVES_ACTED_OUT &&
    before.log.length + fresh === log.length &&
    continues
  );
}
