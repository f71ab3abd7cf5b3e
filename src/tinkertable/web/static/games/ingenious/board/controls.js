// What lies nearest the player: the prompt, the rack and the buttons.

import { el, fill, set } from "../../../dom.js";
import { iconButton } from "../pieces/icons.js";
import { tileIcon } from "../pieces/tile.js";
import { tileText } from "../text/describe.js";
import { advice, headline, scoreLine } from "./prompt.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Selection } from "../model/selection.js" */
/** @import { Effects, Frame } from "../types.js" */

/**
 * @typedef {object} Actions
 * @property {(slot: number, byKeyboard: boolean) => void} take
 * @property {() => void} place
 * @property {(move: string) => void} answer
 */

// Answers appear where "Place" was, so they wait out the second tap of a double tap.
const ANSWER_DELAY_MS = 400;

export class Controls {
  rack = el("div", { class: "ing-rack", role: "group", dir: "ltr" });
  #headline = el("strong");
  #advice = el("span", { class: "ing-advice" });
  #prompt = el("p", { class: "ing-prompt" }, this.#headline, " ", this.#advice);
  #answers = el("div", { class: "ing-buttons" });
  #shownRack = "";
  #shownAnswers = "";
  #t;
  #selection;
  #actions;
  #turners;
  #place;
  #placing;

  /**
   * @param {Translate} t
   * @param {Selection} selection
   * @param {Actions} actions
   */
  constructor(t, selection, actions) {
    this.#t = t;
    this.#selection = selection;
    this.#actions = actions;
    this.#turners = [
      iconButton("back", t("button.back"), () => selection.rotate(-1)),
      iconButton("rotate", t("button.rotate"), () => selection.rotate(1)),
      iconButton("flip", t("button.flip"), () => selection.flip()),
    ];
    const place = { type: "button", class: "button primary ing-place", onclick: actions.place };
    this.#place = el("button", place, t("button.place"));
    this.#placing = el(
      "div",
      { class: "ing-buttons" },
      el("div", { class: "ing-rotate-buttons", dir: "ltr" }, this.#turners),
      this.#place,
    );
    const parts = [this.#prompt, this.rack, this.#placing, this.#answers];
    this.element = el("div", { class: "ing-controls" }, parts);
  }

  /** @param {Frame} frame */
  show(frame) {
    const answers = frame.choices?.answers ?? [];
    this.element.hidden = frame.over;
    if (frame.over) return;
    set(this.#prompt, { "data-phase": frame.choices && frame.position.phase });
    fill(this.#headline, headline(frame, this.#t));
    this.#showRack(frame);
    this.#showAnswers(answers, frame.hint);
    this.#placing.hidden = answers.length > 0 || frame.seat === null;
  }

  /** @param {Frame} frame */
  showHand(frame) {
    const selection = this.#selection;
    fill(this.#advice, advice(frame, selection, this.#t));
    for (const [slot, button] of [...this.rack.querySelectorAll("button")].entries()) {
      const stuck = frame.choices?.needs && !selection.placesFor(slot).length;
      set(button, {
        "aria-pressed": slot === selection.slot,
        "aria-disabled": !selection.legal,
        "data-stuck": !!stuck,
        "data-away": slot === selection.slot && !!selection.fitted,
      });
    }
    for (const button of this.#turners) set(button, { "aria-disabled": selection.slot === null });
    set(this.#place, { "aria-disabled": !selection.fitted });
  }

  /**
   * Says who is making the move that is being shown, and what it scores.
   * @param {string} name
   * @param {Effects} effects
   */
  narrate(name, effects) {
    fill(this.#headline, el("bdi", null, name));
    fill(this.#advice, effects.halves.length > 0 && scoreLine(effects, this.#t));
  }

  get promptText() {
    return this.#prompt.textContent;
  }

  /** The answer that risks least, for the keyboard to start on. */
  get safeAnswer() {
    return [...this.#answers.querySelectorAll("button")].at(-1);
  }

  /** @param {Frame} frame */
  #showRack({ position, seat, to_move, names, highlight }) {
    const holder = seat ?? to_move ?? 0;
    const { rack, rack_size } = position.players[holder];
    const key = JSON.stringify([holder, rack, rack_size, highlight]);
    set(this.rack, {
      class: ["ing-rack", highlight?.includes("rack") && "ing-highlighted"],
      "aria-label": this.#t(rack ? "rack.own" : "rack.hidden", {
        name: names[holder],
        count: rack_size,
      }),
    });
    if (key === this.#shownRack) return;
    this.#shownRack = key;
    const kept = [...this.rack.querySelectorAll("button")].map((button) => button.dataset.tile);
    const backs = () =>
      Array.from({ length: rack_size }, () => el("span", { class: "ing-slot" }, tileIcon(null)));
    fill(this.rack, rack?.map((tile, slot) => this.#tileButton(tile, slot, highlight)) ?? backs());
    for (const button of this.rack.querySelectorAll("button")) {
      const at = kept.indexOf(button.dataset.tile);
      if (at < 0) button.classList.add("drawn");
      else kept.splice(at, 1);
    }
  }

  /**
   * @param {string} tile
   * @param {number} slot
   * @param {string[] | undefined} highlight
   */
  #tileButton(tile, slot, highlight) {
    const attributes = {
      type: "button",
      class: ["ing-slot", highlight?.includes(`tile:${tile}`) && "ing-highlighted"],
      "data-slot": slot,
      "data-tile": tile,
      "aria-label": tileText(tile, this.#t),
      "aria-keyshortcuts": slot + 1,
      onclick: (/** @type {MouseEvent} */ event) => this.#actions.take(slot, event.detail === 0),
    };
    return el("button", attributes, tileIcon(tile));
  }

  /**
   * @param {string[]} answers
   * @param {string | null} hint
   */
  #showAnswers(answers, hint) {
    this.#answers.hidden = answers.length === 0;
    if (answers.join() !== this.#shownAnswers) {
      this.#shownAnswers = answers.join();
      fill(
        this.#answers,
        answers.map((move, at) => this.#answerButton(move, at === 0)),
      );
    }
    for (const button of this.#answers.querySelectorAll("button")) {
      button.classList.toggle("ing-highlighted", button.value === hint);
    }
  }

  /**
   * @param {string} move
   * @param {boolean} primary
   */
  #answerButton(move, primary) {
    const attributes = {
      type: "button",
      class: ["button", primary && "primary"],
      value: move,
      "aria-disabled": true,
      onclick: () => button.getAttribute("aria-disabled") === "false" && this.#actions.answer(move),
    };
    /** @type {HTMLButtonElement} */
    const button = el("button", attributes, this.#t(`button.${move}`));
    setTimeout(() => set(button, { "aria-disabled": false }), ANSWER_DELAY_MS);
    return button;
  }
}
