// Joins the parts of the board, and takes them from one frame to the next.

import { el, fill } from "../../../dom.js";
import { readMove, writeMove } from "../model/choices.js";
import { centre } from "../model/geometry.js";
import { Hand } from "../model/selection.js";
import { drop, fly, pause, runLines } from "./animation.js";
import { Dock } from "./controls.js";
import { Field } from "./grid.js";
import { jumpButtons, listenToKeys, startOnBoard } from "./keyboard.js";
import { News } from "./notices.js";
import { Gestures } from "./pointer.js";
import { demand, spoken } from "./prompt.js";
import { standing } from "./results.js";
import { Tracks } from "./scoreboards.js";

/** @import { Host } from "../../../types.js" */
/** @import { Entry, Frame } from "../types.js" */

// After a long absence, only the last moves are worth the wait.
const MOST_ANIMATED = 6;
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
  #hand = new Hand(() => this.#showHand());
  #end = el("div", { class: "ing-end", hidden: true });
  #host;
  #root;
  #field;
  #tracks;
  #dock;
  #news;
  #gestures;

  /**
   * @param {HTMLElement} element
   * @param {Host} host
   */
  constructor(element, host) {
    const [hand, { signal }] = [this.#hand, this.#stop];
    const actions = {
      take: (/** @type {number} */ slot, byKeyboard = true) => this.#take(slot, byKeyboard),
      choose: (/** @type {string} */ cell) => this.#choose(cell),
      answer: (/** @type {string} */ move) => this.#play(move),
      place: () => hand.spots && this.#play(writeMove(hand.spots)),
    };
    this.#host = host;
    this.#field = new Field(host, hand);
    this.#tracks = new Tracks(host.t);
    this.#dock = new Dock(host.t, hand, actions);
    this.#news = new News(host.t);
    this.#gestures = new Gestures(hand, this.#field, this.#dock.rack, actions, signal);
    this.#field.element.append(this.#news.element, ...jumpButtons(hand, host.t));
    this.#root = el(
      "div",
      { class: "ingenious" },
      [this.#field, this.#dock, this.#tracks].map((part) => part.element),
      this.#end,
      this.#gestures.carried,
    );
    listenToKeys(this.#root, hand, this.#field, actions, signal);
    fill(element, this.#root);
  }

  /** @param {Frame} frame */
  async update(frame) {
    const hadFocus = this.#root.contains(document.activeElement);
    const before = this.#frame;
    const turn = JSON.stringify([frame.seat, frame.position, frame.log.length, !!frame.choices]);
    const isNewTurn = turn !== this.#turn;
    this.#turn = turn;
    if (frame.fresh > 0) await this.#playOut(frame);
    else if (before?.log.length !== frame.log.length) this.#jumpTo(frame);
    if (this.#stop.signal.aborted) return;
    this.#frame = frame;
    this.#show(frame);
    if (isNewTurn) this.#deal(frame);
    this.#showHand();
    const hinted = readMove(frame.hint ?? "");
    if (hinted.length && (frame.hint !== before?.hint || !this.#hand.settled)) {
      this.#hand.hold(hinted);
      this.#field.camera.reveal(centre(hinted[0].cell));
    }
    if (hadFocus) this.#keepFocus(isNewTurn);
  }

  destroy() {
    this.#stop.abort();
    this.#field.camera.destroy();
    this.#root.remove();
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.#root.classList.toggle("over", frame.over);
    if (frame.over) this.#news.clear();
    this.#field.show(frame, frame.log);
    this.#field.point(frame);
    this.#tracks.show(frame);
    this.#dock.show(frame);
    this.#end.hidden = !frame.over;
    fill(this.#end, frame.over && standing(frame, this.#host.t));
  }

  /** @param {Frame} frame */
  #deal(frame) {
    const { choices, position, seat } = frame;
    this.#sent = null;
    this.#hand.reset(choices, position.players[seat ?? -1]?.rack ?? [], position.radius);
    // The app announces a new turn, but knows nothing of what else is asked within one.
    if (choices && (choices.answers.length || position.phase !== "place")) {
      this.#host.announce(this.#dock.promptText);
    }
  }

  #showHand() {
    const [frame, hand] = [this.#frame, this.#hand];
    if (!frame) return;
    const slots = hand.slot === null ? [...hand.rack.keys()] : [hand.slot];
    const places = demand(frame) ? slots.flatMap((slot) => hand.placesFor(slot)) : [];
    this.#field.markPlaces([...new Set(places)]);
    this.#field.showHand(hand);
    this.#tracks.preview(frame.position.players[frame.seat ?? -1]?.team, hand.preview?.gains ?? {});
    this.#dock.showHand(frame);
    this.#gestures.refresh();
    if (hand.settled) this.#news.clear();
    const words = hand.settled ? spoken(frame, hand, this.#host.t) : "";
    if (words && words !== this.#lastSpoken) this.#host.announce(words);
    this.#lastSpoken = words;
  }

  /**
   * @param {number} slot
   * @param {boolean} byKeyboard
   */
  #take(slot, byKeyboard) {
    const hand = this.#hand;
    if (!hand.offer) return;
    this.#news.clear();
    this.#host.sound("tap");
    if (slot === hand.slot && !byKeyboard && hand.rack.length > 1) hand.putBack();
    else hand.take(slot);
    if (!byKeyboard) return;
    this.#field.surface.focus();
    startOnBoard(hand);
  }

  /** @param {string} cell */
  #choose(cell) {
    const hand = this.#hand;
    if (!hand.offer) return;
    if (hand.slot === null) {
      hand.take([...hand.rack.keys()].find((slot) => hand.placesFor(slot).includes(cell)) ?? -1);
    }
    hand.aim(cell, true);
    this.#host.sound(hand.fitted ? "tap" : "refuse");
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
    this.#news.clear();
    if (last) this.#tell(last, frame);
  }

  /**
   * @param {Entry} entry
   * @param {Frame} frame
   */
  #tell(entry, { names, over, log }) {
    return this.#news.tell(entry, names[entry.seat], over && entry === log.at(-1));
  }

  /**
   * Shows the new moves one by one.
   * @param {Frame} frame
   */
  async #playOut(frame) {
    const { log, position } = frame;
    const first = log.length - Math.min(frame.fresh, MOST_ANIMATED, log.length);
    if (this.#host.reducedMotion || document.hidden) {
      for (const entry of log.slice(first)) this.#tell(entry, frame);
      if (log.slice(first).some(({ effects }) => effects.halves.length)) this.#host.sound("place");
      return;
    }
    this.#frame = { ...frame, choices: null };
    this.#hand.reset(null, [], position.radius);
    this.#field.point(null);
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
    this.#dock.show({ ...frame, position, to_move: seat, over: false, choices: null });
    this.#showHand();
    this.#dock.narrate(frame.names[seat], effects);
    this.#tracks.show(frame, frame.log.slice(at), seat);
    this.#field.show(frame, frame.log.slice(0, at + 1));
    if (effects.halves.length) await this.#animatePlacement(frame, entry);
    this.#tracks.show(frame, frame.log.slice(at + 1), seat);
    if (effects.bonuses) this.#host.sound("bonus");
    if (this.#tell(entry, frame) && at + 1 < frame.log.length) await pause(READING_MS);
  }

  /**
   * @param {Frame} frame
   * @param {Entry} entry
   */
  async #animatePlacement({ position }, entry) {
    const [field, { halves, gains }] = [this.#field, entry.effects];
    field.camera.reveal(centre(halves[0].cell));
    // The player's own tile is already lying there.
    if (entry.move !== this.#sent) await drop(field.pieceOf(entry));
    this.#host.sound("place");
    if (!halves.some(({ points }) => points)) return;
    await runLines(field, halves);
    const flights = Object.entries(gains).map(([colour, gain]) => {
      const { cell } = halves.find((half) => half.colour === colour) ?? halves[0];
      const to = this.#tracks.markerOf(position.players[entry.seat].team, colour);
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
    const answer = isNewTurn ? this.#dock.safeAnswer : undefined;
    if (answer || lost) (answer ?? this.#field.surface).focus({ preventScroll: true });
  }
}
