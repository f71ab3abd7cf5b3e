// Joins the parts of the board, and takes them from one frame to the next.

import { el, fill } from "../../../dom.js";
import { readMove, writeMove } from "../model/choices.js";
import { centre } from "../model/geometry.js";
import { Selection } from "../model/selection.js";
import { drop, fly, pause, runLines } from "./animation.js";
import { Controls } from "./controls.js";
import { Grid } from "./grid.js";
import { jumpButtons, listenToKeys, startOnBoard } from "./keyboard.js";
import { Notices } from "./notices.js";
import { PointerInput } from "./pointer.js";
import { announcement, restriction } from "./prompt.js";
import { results } from "./results.js";
import { Scoreboards } from "./scoreboards.js";

/** @import { Host } from "../../../types.js" */
/** @import { Entry, Frame } from "../types.js" */

// After a long absence, only the last moves are worth the wait.
const MAX_ANIMATED = 6;
const READING_MS = 700;

export class Board {
  /** @type {Frame | null} */
  #frame = null;
  /** What the hand was last dealt from. Frames that differ in other ways leave it alone. */
  #turn = "";
  /** @type {string | null} the move on its way to the server */
  #sent = null;
  #lastSpoken = "";
  #stop = new AbortController();
  #selection = new Selection(() => this.#showSelection());
  #end = el("div", { class: "ing-results-area", hidden: true });
  #host;
  #root;
  #grid;
  #scoreboards;
  #controls;
  #notices;
  #pointer;

  /**
   * @param {HTMLElement} element
   * @param {Host} host
   */
  constructor(element, host) {
    const [hand, { signal }] = [this.#selection, this.#stop];
    const actions = {
      take: (/** @type {number} */ slot, byKeyboard = true) => this.#take(slot, byKeyboard),
      choose: (/** @type {string} */ cell) => this.#choose(cell),
      answer: (/** @type {string} */ move) => this.#play(move),
      place: () => hand.placement && this.#play(writeMove(hand.placement)),
    };
    this.#host = host;
    this.#grid = new Grid(host, hand);
    this.#scoreboards = new Scoreboards(host.t);
    this.#controls = new Controls(host.t, hand, actions);
    this.#notices = new Notices(host.t);
    this.#pointer = new PointerInput(hand, this.#grid, this.#controls.rack, actions, signal);
    this.#grid.element.append(this.#notices.element, ...jumpButtons(hand, host.t));
    this.#root = el(
      "div",
      { class: "ingenious" },
      [this.#grid, this.#controls, this.#scoreboards].map((part) => part.element),
      this.#end,
      this.#pointer.draggedTile,
    );
    listenToKeys(this.#root, hand, this.#grid, actions, signal);
    fill(element, this.#root);
  }

  /** @param {Frame} frame */
  async update(frame) {
    const hadFocus = this.#root.contains(document.activeElement);
    const before = this.#frame;
    const turn = JSON.stringify([frame.seat, frame.position, frame.log.length, !!frame.choices]);
    const isNewTurn = turn !== this.#turn;
    this.#turn = turn;
    if (frame.fresh > 0) await this.#animateMoves(frame);
    else if (before?.log.length !== frame.log.length) this.#jumpTo(frame);
    if (this.#stop.signal.aborted) return;
    this.#frame = frame;
    this.#show(frame);
    if (isNewTurn) this.#startTurn(frame);
    this.#showSelection();
    const hinted = readMove(frame.hint ?? "");
    if (hinted.length && (frame.hint !== before?.hint || !this.#selection.settled)) {
      this.#selection.selectPlacement(hinted);
      this.#grid.camera.reveal(centre(hinted[0].cell));
    }
    if (hadFocus) this.#keepFocus(isNewTurn);
  }

  destroy() {
    this.#stop.abort();
    this.#grid.camera.destroy();
    this.#root.remove();
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.#root.classList.toggle("over", frame.over);
    if (frame.over) this.#notices.clear();
    this.#grid.show(frame, frame.log);
    this.#grid.point(frame);
    this.#scoreboards.show(frame);
    this.#controls.show(frame);
    this.#end.hidden = !frame.over;
    fill(this.#end, frame.over && results(frame, this.#host.t));
  }

  /** @param {Frame} frame */
  #startTurn(frame) {
    const { choices, position, seat } = frame;
    this.#sent = null;
    this.#selection.reset(choices, position.players[seat ?? -1]?.rack ?? [], position.radius);
    // The app announces a new turn, but knows nothing of what else is asked within one.
    if (choices && (choices.answers.length || position.phase !== "place")) {
      this.#host.announce(this.#controls.promptText);
    }
  }

  #showSelection() {
    const [frame, hand] = [this.#frame, this.#selection];
    if (!frame) return;
    const slots = hand.slot === null ? [...hand.rack.keys()] : [hand.slot];
    const places = restriction(frame) ? slots.flatMap((slot) => hand.placesFor(slot)) : [];
    this.#grid.markPlaces([...new Set(places)]);
    this.#grid.showSelection(hand);
    this.#scoreboards.preview(
      frame.position.players[frame.seat ?? -1]?.team,
      hand.preview?.gains ?? {},
    );
    this.#controls.showHand(frame);
    this.#pointer.refresh();
    if (hand.settled) this.#notices.clear();
    const words = hand.settled ? announcement(frame, hand, this.#host.t) : "";
    if (words && words !== this.#lastSpoken) this.#host.announce(words);
    this.#lastSpoken = words;
  }

  /**
   * @param {number} slot
   * @param {boolean} byKeyboard
   */
  #take(slot, byKeyboard) {
    const selection = this.#selection;
    if (!selection.legal) return;
    this.#notices.clear();
    this.#host.sound("tap");
    if (slot === selection.slot && !byKeyboard && selection.rack.length > 1) selection.clear();
    else selection.select(slot);
    if (!byKeyboard) return;
    this.#grid.surface.focus();
    startOnBoard(selection);
  }

  /** @param {string} cell */
  #choose(cell) {
    const selection = this.#selection;
    if (!selection.legal) return;
    if (selection.slot === null) {
      selection.select(
        [...selection.rack.keys()].find((slot) => selection.placesFor(slot).includes(cell)) ?? -1,
      );
    }
    selection.aim(cell, true);
    this.#host.sound(selection.fitted ? "tap" : "refuse");
  }

  /** @param {string} move */
  async #play(move) {
    if (this.#sent) return;
    this.#sent = move;
    if (!(await this.#host.play([move]))) this.#sent = null;
  }

  /** @param {Frame} frame */
  #jumpTo(frame) {
    const last = frame.log.at(-1);
    this.#notices.clear();
    if (last) this.#addNotice(last, frame);
  }

  /**
   * @param {Entry} entry
   * @param {Frame} frame
   */
  #addNotice(entry, { names, over, log }) {
    return this.#notices.add(entry, names[entry.seat], over && entry === log.at(-1));
  }

  /**
   * Shows the new moves one by one.
   * @param {Frame} frame
   */
  async #animateMoves(frame) {
    const { log, position } = frame;
    const first = log.length - Math.min(frame.fresh, MAX_ANIMATED, log.length);
    if (this.#host.reducedMotion || document.hidden) {
      for (const entry of log.slice(first)) this.#addNotice(entry, frame);
      if (log.slice(first).some(({ effects }) => effects.halves.length)) this.#host.sound("place");
      return;
    }
    this.#frame = { ...frame, choices: null };
    this.#selection.reset(null, [], position.radius);
    this.#grid.point(null);
    for (let at = first; at < log.length && !this.#stop.signal.aborted; at++) {
      await this.#animate(frame, at);
    }
  }

  /**
   * @param {Frame} frame
   * @param {number} at the move's place in the log
   */
  async #animate(frame, at) {
    const entry = frame.log[at];
    const { seat, effects } = entry;
    const position = { ...frame.position, phase: effects.phase };
    this.#controls.show({ ...frame, position, to_move: seat, over: false, choices: null });
    this.#showSelection();
    this.#controls.narrate(frame.names[seat], effects);
    this.#scoreboards.show(frame, frame.log.slice(at), seat);
    this.#grid.show(frame, frame.log.slice(0, at + 1));
    if (effects.halves.length) await this.#animatePlacement(frame, entry);
    this.#scoreboards.show(frame, frame.log.slice(at + 1), seat);
    if (effects.bonuses) this.#host.sound("bonus");
    if (this.#addNotice(entry, frame) && at + 1 < frame.log.length) await pause(READING_MS);
  }

  /**
   * @param {Frame} frame
   * @param {Entry} entry
   */
  async #animatePlacement({ position }, entry) {
    const [field, { halves, gains }] = [this.#grid, entry.effects];
    field.camera.reveal(centre(halves[0].cell));
    // The player's own tile is already lying there.
    if (entry.move !== this.#sent) await drop(field.pieceOf(entry));
    this.#host.sound("place");
    if (!halves.some(({ points }) => points)) return;
    await runLines(field, halves);
    const flights = Object.entries(gains).map(([colour, gain]) => {
      const { cell } = halves.find((half) => half.colour === colour) ?? halves[0];
      const to = this.#scoreboards.markerOf(position.players[entry.seat].team, colour);
      return { colour, gain, from: field.camera.toScreen(centre(cell)), to };
    });
    await fly(this.#root, flights);
    if (flights.length) this.#host.sound("score");
    fill(field.overlay);
  }

  /**
   * Keeps the keyboard in the game when what it was on has gone.
   * @param {boolean} isNewTurn
   */
  #keepFocus(isNewTurn) {
    const { activeElement } = document;
    const lost =
      !activeElement || activeElement === document.body || activeElement.closest("[hidden]");
    if (!lost && !this.#root.contains(activeElement)) return;
    const answer = isNewTurn ? this.#controls.safeAnswer : undefined;
    if (answer || lost) (answer ?? this.#grid.surface).focus({ preventScroll: true });
  }
}
