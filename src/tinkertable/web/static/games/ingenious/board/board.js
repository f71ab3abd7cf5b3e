// The board: renders each frame, keeps the selection, and turns its confirmation into a move.

import { classes } from "../../../ui/classes.js";
import { isGameKey } from "../../../ui/keys.js";
import { h, render } from "../../../vendor/preact.js";
import { centre } from "../model/geometry.js";
import { readMove, writeMove } from "../model/notation.js";
import { Selection } from "../model/selection.js";
import { turned, turnedFrame } from "../model/turning.js";
import { calloutText } from "../text/describe.js";
import { animatePlacement, Flight, pause } from "./animation.js";
import { Camera } from "./camera.js";
import { Controls } from "./controls.js";
import { Viewport } from "./grid.js";
import { keyAction, startOnBoard } from "./keyboard.js";
import { DraggedTile, PointerInput } from "./pointer.js";
import { announcement } from "./prompt.js";
import { Results } from "./results.js";
import { Scoreboards } from "./scoreboards.js";

/** @import { Board, Host } from "../../../types.js" */
/** @import { Actions, Entry, Frame } from "../types.js" */
/** @import { MoveAnimation, Scene } from "./scene.js" */

// After a long absence, only the last moves are worth the wait.
const MAX_ANIMATED_MOVES = 6;
const MAX_CALLOUTS = 3;
const CALLOUT_MS = 3500;
const CALLOUT_WITH_TILES_MS = 8000;
const READING_MS = 700;

/**
 * @param {HTMLElement} element
 * @param {Host} host
 * @returns {Board}
 */
export function createBoard(element, host) {
  const { t } = host;
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const selection = new Selection(onSelectionChange);
  const camera = new Camera();
  /** @type {Actions} */
  const actions = { selectTile, selectCell, place, play, focusGrid, refresh };
  const pointer = new PointerInput(selection, camera, actions, signal);
  /** @type {Frame | null} */
  let current = null;
  /** @type {MoveAnimation | null} */
  let animation = null;
  /** @type {Scene["callouts"]} */
  let callouts = [];
  /** @type {string | null} the move on its way to the server */
  let sent = null;
  // Frames that leave this as it is leave the selection alone.
  let decisionKey = "";
  let lastAnnounced = "";

  /** @param {Frame} given */
  async function update(given) {
    const frame = turnedFrame(given);
    const hadFocus = element.contains(document.activeElement);
    const before = current;
    const key = JSON.stringify([frame.seat, frame.position, frame.log.length, !!frame.choices]);
    const isNewDecision = key !== decisionKey;
    decisionKey = key;
    if (frame.fresh > 0) await animateMoves(frame);
    else if (before?.log.length !== frame.log.length) {
      callouts = [];
      for (const entry of frame.log.slice(-1)) addCallout(entry, frame);
    }
    if (signal.aborted) return;
    [current, animation] = [frame, null];
    if (frame.over) callouts = [];
    if (isNewDecision) startDecision(frame);
    else onSelectionChange();
    const hinted = readMove(frame.hint ?? "");
    if (hinted.length && (frame.hint !== before?.hint || !selection.settled)) {
      selection.selectPlacement(hinted);
      camera.reveal(centre(hinted[0].cell));
    }
    if (hadFocus) keepFocus(isNewDecision);
  }

  function refresh() {
    if (!current || signal.aborted) return;
    const scene = {
      frame: current,
      animation,
      callouts,
      selection,
      camera,
      pointer,
      actions,
      host,
      t,
    };
    render(h(Table, { scene }), element);
  }

  /** @param {Frame} frame */
  function startDecision({ choices, position, seat, pieces, pointing }) {
    sent = null;
    selection.pointing = Boolean(pointing || pieces);
    selection.reset(choices, pieces ?? position.players[seat ?? -1]?.rack ?? [], position.radius);
    // The app announces a new turn, but knows nothing of what else is asked within one.
    if (choices && (choices.answers.length || position.phase !== "place")) {
      host.announce(element.querySelector(".ing-prompt")?.textContent ?? "");
    }
  }

  function onSelectionChange() {
    if (selection.settled) callouts = [];
    refresh();
    const text = current && selection.settled ? announcement(current, selection, t) : "";
    if (text && text !== lastAnnounced) host.announce(text);
    lastAnnounced = text;
  }

  /** @type {Actions["selectTile"]} */
  function selectTile(slot, byKeyboard = true) {
    if (!selection.legal) return;
    callouts = [];
    refresh();
    host.sound("tap");
    // Tile, cell, cell gives that placement, whatever was held or touched before.
    if (selection.pointing && !byKeyboard) selection.clear();
    if (slot === selection.slot && !byKeyboard && selection.rack.length > 1) selection.clear();
    else selection.select(slot);
    if (!byKeyboard) return;
    focusGrid({});
    startOnBoard(selection);
  }

  /** @param {string} cell */
  function selectCell(cell) {
    if (!selection.legal) return;
    const fits = (/** @type {number} */ slot) => selection.placesFor(slot).includes(cell);
    if (selection.pointing) selection.point(cell);
    else {
      if (selection.slot === null) selection.select([...selection.rack.keys()].find(fits) ?? -1);
      selection.aim(cell, true);
    }
    host.sound(
      selection.fitted || (selection.pointing && selection.slot === null) ? "tap" : "refuse",
    );
  }

  function place() {
    if (selection.placement) play(writeMove(selection.placement));
  }

  /** @param {string} move */
  async function play(move) {
    if (sent) return;
    sent = move;
    if (!(await host.play([turned(move, -(current?.side ?? 0))]))) sent = null;
  }

  /**
   * @param {Entry} entry
   * @param {Frame} frame
   * @returns {boolean} whether there was anything to tell
   */
  function addCallout(entry, frame) {
    const callout = { text: calloutText(entry, frame, t), tiles: entry.shown };
    if (!callout.text) return false;
    callouts = [...callouts, callout].slice(-MAX_CALLOUTS);
    pause(callout.tiles.length ? CALLOUT_WITH_TILES_MS : CALLOUT_MS).then(() => {
      callouts = callouts.filter((each) => each !== callout);
      refresh();
    });
    return true;
  }

  /**
   * Shows the new moves one by one.
   * @param {Frame} frame
   */
  async function animateMoves(frame) {
    const { log, position } = frame;
    const first = log.length - Math.min(frame.fresh, MAX_ANIMATED_MOVES, log.length);
    if (host.reducedMotion || document.hidden) {
      for (const entry of log.slice(first)) addCallout(entry, frame);
      if (log.slice(first).some(({ effects }) => effects.halves.length)) host.sound("place");
      return;
    }
    for (let at = first; at < log.length && !signal.aborted; at++) {
      const entry = log[at];
      const step = { entry, pending: log.slice(at) };
      const show = (/** @type {Partial<MoveAnimation>} */ changes) => {
        animation = { ...step, ...changes };
        refresh();
      };
      current = {
        ...frame,
        log: log.slice(0, at + 1),
        to_move: entry.seat,
        over: false,
        choices: null,
      };
      animation = step;
      selection.reset(null, [], position.radius);
      if (entry.effects.halves.length) {
        const { team } = position.players[entry.seat];
        await animatePlacement({ element, camera, host, show }, entry, team, entry.move === sent);
      }
      const noticed = addCallout(entry, frame);
      show({ pending: log.slice(at + 1) });
      if (entry.effects.bonuses) host.sound("bonus");
      if (noticed && at + 1 < log.length) await pause(READING_MS);
    }
  }

  /** @param {FocusOptions} options */
  function focusGrid(options = { preventScroll: true }) {
    /** @type {HTMLElement | null} */ (element.querySelector(".ing-grid"))?.focus(options);
  }

  /**
   * Keeps the keyboard in the game when what it was on has gone.
   * @param {boolean} isNewDecision
   */
  function keepFocus(isNewDecision) {
    const { activeElement } = document;
    const lost =
      !activeElement || activeElement === document.body || activeElement.closest("[hidden]");
    if (!lost && !element.contains(activeElement)) return;
    // The last answer is the one that risks least.
    const answer = isNewDecision && element.querySelector("button[value]:last-child");
    if (answer instanceof HTMLElement) answer.focus({ preventScroll: true });
    else if (lost) focusGrid();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (!isGameKey(event, element)) return;
    const target = /** @type {Element} */ (event.target);
    const outside = !element.contains(target);
    // Out there nothing has a use for arrows, but Enter and Space still press a button.
    const onGrid = target.matches(".ing-grid, body") || (outside && event.key.startsWith("Arrow"));
    const action = keyAction(event, onGrid, { selection, camera, actions });
    if (!action) return;
    event.preventDefault();
    // Enter must then place the tile, and not press again whatever was pressed last.
    if (outside) focusGrid();
    action();
    if (selection.cell) camera.reveal(centre(selection.cell));
  }

  function destroy() {
    lifetime.abort();
    render(null, element);
  }

  document.addEventListener("keydown", onKeyDown, { signal });
  return { update, destroy };
}

/** @param {{scene: Scene}} props */
function Table({ scene }) {
  const { frame, animation, selection, camera, pointer } = scene;
  return h(
    "div",
    { class: classes("ingenious", frame.over && "over") },
    h(Viewport, { scene }),
    h(Controls, { scene }),
    h(Scoreboards, { scene }),
    frame.over && h("div", { class: "ing-results-area" }, h(Results, { scene })),
    h(DraggedTile, { pointer, selection, camera }),
    animation?.flights?.map((flight) => h(Flight, flight)),
  );
}
