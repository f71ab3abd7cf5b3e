// The board: renders each frame, keeps the selection, and turns clicks and keys into moves.

import { classes } from "../../../ui/classes.js";
import { isGameKey } from "../../../ui/keys.js";
import { h, render } from "../../../vendor/preact.js";
import { ownSeat } from "../model/players.js";
import {
  isSelectable,
  mayDiscard,
  NO_SELECTION,
  selectionFromHint,
  selectionWith,
} from "../model/selection.js";
import { endingText } from "../text/describe.js";
import { animateDeals, animateMoves, canAnimate } from "./animation.js";
import { CardPopover, createPopoverTrigger } from "./card-popover.js";
import { itemKey, neighbour, queryAll, queryVisible, setTabStops } from "./keyboard.js";
import { Market } from "./market.js";
import { OwnPanel, Rivals } from "./players.js";
import { Prompt, question } from "./prompt.js";
import { Results } from "./results.js";
import { CardSheet } from "./sheet.js";

/** @import { Board, Host } from "../../../types.js" */
/** @import { VNode } from "../../../vendor/preact.js" */
/** @import { Frame, Scene, Selection } from "../types.js" */

/**
 * @param {HTMLElement} element
 * @param {Host} host
 * @returns {Board}
 */
export function createBoard(element, host) {
  const { t } = host;
  /** @type {Map<string, string>} the key of the item that last had the focus, by its group */
  const visited = new Map();
  /** @type {Set<VNode<any>>} the parts and cards that are in flight */
  const flights = new Set();
  /** @type {VNode<any> | null} kept, so that a flight or the popover does not render it again */
  let table = null;
  /** @type {HTMLElement | null} */
  let anchor = null;
  /** @type {Frame | null} */
  let current = null;
  /** @type {Scene | null} the last one rendered, which may be a moment of an animation */
  let shown = null;
  /** @type {number | null} */
  let expanded = null;
  let selection = NO_SELECTION;
  let hotSeat = false;
  let sending = false;
  let animating = false;
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const popover = createPopoverTrigger((next) => {
    anchor = next;
    // A card that is removed loses the focus, and so its popover, in the middle of a render.
    queueMicrotask(renderBoard);
  }, signal);
  const listeners = { ...popover.listeners, onClick, onFocusIn };

  /** @param {Frame} frame */
  async function update(frame) {
    const before = current;
    const moved = !before || decisionKey(before) !== decisionKey(frame);
    const animated = before !== null && canAnimate(before, frame) && !host.reducedMotion;
    if (moved) selection = NO_SELECTION;
    if (animated) {
      animating = true;
      const stage = { element, host, flights, renderFlights: renderBoard, renderFrame };
      await animateMoves(stage, before, frame).finally(() => {
        animating = false;
      });
    } else if (frame.fresh > 0) host.sound("place");
    hotSeat ||=
      frame.forAnyone || (before !== null && before.seat !== null && before.seat !== frame.seat);
    current = frame;
    const hint = frame.choices && frame.hint;
    if (hint) selection = selectionFromHint(hint);
    refresh();
    if (animated) animateDeals(element, before, frame);
    if (before && moved) announceLastRound(before, frame);
    if (hint && !frame.hintTitle) focusConfirm();
    else if (!hint && frame.choices && (moved || !before.choices)) focusDecision();
    for (const each of queryAll(element, ".gz-highlighted"))
      each.scrollIntoView({ block: "nearest" });
  }

  /** @returns {Scene | null} null while a move is being animated */
  function currentScene() {
    if (!current || animating) return null;
    const frame = sending ? { ...current, choices: null } : current;
    return { frame, selection, expanded, hotSeat, t };
  }

  function refresh() {
    const scene = currentScene();
    if (scene) renderScene(scene);
  }

  /**
   * @param {Frame} frame
   * @param {string | null} item
   */
  function renderFrame(frame, item = null) {
    renderScene({ frame, selection: { ...NO_SELECTION, item }, expanded, hotSeat, t });
  }

  /** @param {Scene} scene */
  function renderScene(scene) {
    const focused = document.activeElement;
    const hadFocus = focused instanceof HTMLElement && element.contains(focused);
    shown = scene;
    table = h(Table, { scene, listeners, closeSheet: () => expand(null) });
    renderBoard();
    setTabStops(element, visited);
    if (anchor && !anchor.isConnected) popover.hide();
    if (hadFocus && document.activeElement !== focused) {
      const next = focused.isConnected ? focused : queryVisible(element, ".gz-prompt");
      next?.focus({ preventScroll: true });
    }
  }

  function renderBoard() {
    if (signal.aborted || !current) return;
    const { cards } = current.components;
    const board = h(
      "div",
      { class: "gizmos gz-board" },
      table,
      h("div", { class: "gz-flights", dir: "ltr", "aria-hidden": true }, [...flights]),
      anchor?.isConnected && h(CardPopover, { anchor, cards, t }),
    );
    render(board, element);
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
    const scene = currentScene();
    if (!scene?.frame.choices) return;
    const action = scene.frame.position.phase === "action";
    const first = queryVisible(element, action ? '.gz-handful[tabindex="0"]' : ".gz-playable");
    if (!action) host.announce(question(scene));
    if (!action) first?.scrollIntoView({ block: "nearest" });
    if (document.activeElement?.matches(".gz-prompt")) first?.focus({ preventScroll: true });
  }

  function focusConfirm() {
    queryVisible(element, ".gz-prompt .primary:enabled")?.focus({ preventScroll: true });
  }

  /** @param {Selection} next */
  function select(next) {
    selection = next;
    host.sound("tap");
    popover.hide();
    refresh();
    focusConfirm();
    queryVisible(element, ".gz-buttons")?.scrollIntoView({ block: "nearest" });
  }

  function cancel() {
    const { item } = selection;
    select(NO_SELECTION);
    if (item) queryVisible(element, `[data-item="${item}"]`)?.focus();
    else focusDecision();
  }

  /** @param {Selection} next */
  function choose(next) {
    if (next === NO_SELECTION) cancel();
    else select(next);
  }

  /** @param {string[]} moves */
  async function play(moves) {
    sending = true;
    selection = { ...NO_SELECTION, item: selection.item };
    refresh();
    try {
      await host.play(moves);
    } finally {
      sending = false;
      selection = NO_SELECTION;
      refresh();
      focusDecision();
    }
  }

  /** @param {number | null} seat whose cards to show in a sheet */
  function expand(seat) {
    expanded = seat;
    if (shown) renderScene({ ...shown, expanded });
  }

  /** @param {HTMLElement} control */
  function press(control) {
    const { item, card, keep, discard, expand: seat, play: moves } = control.dataset;
    const { discards } = selection;
    const scene = currentScene();
    if (seat) expand(Number(seat));
    else if (!scene?.frame.choices) {
      if (card) popover.show(control);
    } else if (moves) play(moves.split(","));
    else if ("cancel" in control.dataset) cancel();
    else if (item && isSelectable(item, scene.frame)) choose(selectionWith(item, scene));
    else if (keep) selectDiscards(discards.replace(keep, ""), scene.frame);
    else if (discard && mayDiscard(discard[0], scene))
      selectDiscards(discards + discard, scene.frame);
    else if (card) popover.show(control);
  }

  /**
   * @param {string} discards
   * @param {Frame} frame
   */
  function selectDiscards(discards, frame) {
    select({ ...NO_SELECTION, discards });
    const count = frame.position.amount - discards.length;
    if (count > 0) host.announce(t("prompt.discard.more", { count }));
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { target, key } = event;
    if (!isGameKey(event, element) || !(target instanceof Element)) return;
    const digit = /^(?:Digit|Numpad)([1-5])$/.exec(event.code);
    const next = arrowTarget(target, key);
    if (next) next.focus();
    else if (digit && currentScene()?.frame.choices) {
      const piles = queryAll(element, "button.gz-pile");
      (piles.length ? piles : queryAll(element, ".gz-handful"))[Number(digit[1]) - 1]?.click();
    } else if (key === "Escape") {
      popover.hide();
      if (selection !== NO_SELECTION && currentScene()?.frame.choices) cancel();
    } else if (!(event.repeat && target.matches("[data-play]"))) return;
    // The last case is a key held down, which must not go on to confirm what it has selected.
    event.preventDefault();
  }

  /**
   * The item that an arrow leads to. From outside the board, that is where play goes on.
   * @param {Element} target
   * @param {string} key
   */
  function arrowTarget(target, key) {
    if (!key.startsWith("Arrow") || target.matches(".gz-results, .log")) return undefined;
    const selected = queryVisible(element, `[data-item="${selection.item}"]`);
    if (!element.contains(target)) return selected ?? queryVisible(element, ".gz-playable");
    return neighbour(element, target.closest(".gz-item") ?? selected ?? target, key);
  }

  /** @param {MouseEvent} event */
  function onClick({ target, detail }) {
    const control = target instanceof Element && target.closest("button, .gz-store-slot");
    if (!(control instanceof HTMLElement)) return;
    // A double click must not undo its own choice, nor press the button that takes another's place.
    const repeats = control.matches(
      selection.picks ? "[data-play]" : '[data-play], [aria-pressed="true"]',
    );
    if (detail < 2 || !repeats) press(control);
  }

  /** @param {FocusEvent} event */
  function onFocusIn({ target }) {
    if (!(target instanceof HTMLElement) || !target.matches(".gz-item")) return;
    visited.set(target.closest("[data-group]")?.getAttribute("data-group") ?? "", itemKey(target));
    setTabStops(element, visited);
  }

  function destroy() {
    lifetime.abort();
    render(null, element);
  }

  document.addEventListener("keydown", onKeyDown, { signal });
  return { update, destroy };
}

/** @param {{scene: Scene, listeners: object, closeSheet: () => void}} props */
function Table({ scene, listeners, closeSheet }) {
  const seat = ownSeat(scene.frame);
  return h(
    "div",
    { class: classes("gz-table", scene.frame.over && "gz-finished"), dir: "ltr", ...listeners },
    scene.frame.over ? h(Results, { scene }) : h(Market, { scene }),
    h(OwnPanel, { key: seat, scene, seat }),
    h(Prompt, { scene }),
    h(Rivals, { scene }),
    scene.expanded !== null && h(CardSheet, { scene, seat: scene.expanded, close: closeSheet }),
  );
}

/**
 * Tells one decision from another, so that a selection outlasts a frame that changes nothing.
 * @param {Frame} frame
 */
function decisionKey({ seat, log, position }) {
  return JSON.stringify([seat, log.length, position]);
}
