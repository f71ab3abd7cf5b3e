// Animates moves on the board as it was before them: cards change hands, and parts travel through
// the gizmos that make them. It follows the engine's account of each move, and decides nothing.

import { classes } from "../../../ui/classes.js";
import { h } from "../../../vendor/preact.js";
import { useLayoutEffect, useRef } from "../../../vendor/preact-hooks.js";
import { ownSeat } from "../model/players.js";
import { itemOf } from "../model/selection.js";
import { CardFace, CardTile } from "../pieces/card.js";
import { partIcon } from "../pieces/icons.js";
import { queryVisible } from "./keyboard.js";

/** @import { Card } from "#server/gizmos" */
/** @import { Host } from "../../../types.js" */
/** @import { VNode } from "../../../vendor/preact.js" */
/** @import { Entry, Frame } from "../types.js" */

/**
 * What an animation needs of the board.
 * @typedef {object} Stage
 * @property {HTMLElement} element
 * @property {Host} host
 * @property {Set<VNode<any>>} flights
 * @property {() => void} renderFlights
 * @property {(frame: Frame, item?: string | null) => void} renderFrame with the pawn on an item
 */

/** @typedef {{class: string, style?: object, children: VNode<any>}} Sprite a part or a card */

const MAX_ANIMATED_MOVES = 12;
const EASE = "cubic-bezier(0.3, 0, 0.2, 1)";
const FLIGHT_MS = 420;
const MAX_PAID_IN_FLIGHT = 12;

// A chain starts slowly enough to follow, and gathers speed when it loops.
const FIRST_FIRING_MS = 300;
const SPEED_UP = 0.74;
const MIN_FIRING_MS = 45;

/**
 * Whether a frame is another with a few more moves.
 * @param {Frame} before
 * @param {Frame} after
 */
export function canAnimate(before, { fresh, log }) {
  const continues = before.log.every(({ move }, at) => move === log[at]?.move);
  const few = fresh > 0 && fresh <= MAX_ANIMATED_MOVES;
  return continues && few && before.log.length + fresh === log.length;
}

/**
 * @param {Stage} stage
 * @param {Frame} before
 * @param {Frame} after
 */
export async function animateMoves(stage, before, after) {
  const entries = after.log.slice(before.log.length);
  const position = structuredClone(before.position);
  const frame = { ...before, position, scores: [...before.scores], choices: null, highlight: [] };
  const pace = Math.min(1, 3 / entries.length);
  for (const entry of entries) {
    frame.log = [...frame.log, entry];
    frame.to_move = entry.seat;
    position.phase = entry.effects.phase;
    await new MoveAnimation(stage, frame, entry, pace).play();
  }
}

/**
 * Slides the cards that were dealt from their decks.
 * @param {HTMLElement} board
 * @param {Frame} before
 * @param {Frame} after
 */
export function animateDeals(board, before, after) {
  after.position.rows.forEach((row, at) => {
    const deck = queryVisible(board, `[data-deck="${at + 1}"]`);
    for (const id of row.filter((each) => each && !before.position.rows[at].includes(each))) {
      const card = queryVisible(board, `[data-item="card:${id}"]`);
      if (!deck || !card) continue;
      const from = offsetBetween(card.getBoundingClientRect(), deck.getBoundingClientRect());
      card.animate(
        { translate: [from, "0 0"], scale: ["0.2 0.9", "1"] },
        { duration: 380, easing: EASE },
      );
    }
  });
}

/** One move, played on a frame that it changes as it goes. */
class MoveAnimation {
  /**
   * @param {Stage} stage
   * @param {Frame} frame
   * @param {Entry} entry
   * @param {number} pace a factor for every duration
   */
  constructor(stage, frame, entry, pace) {
    this.stage = stage;
    this.frame = frame;
    this.entry = entry;
    this.pace = pace;
    this.player = frame.position.players[entry.seat];
  }

  async play() {
    const { move, effects } = this.entry;
    const [verb, object] = move.split(" ");
    await this.showChoice();
    this.pay(effects.paid);
    if (verb === "discard") return this.wait(140);
    if (verb === "build" || verb === "reserve") await this.moveCard(object, verb === "build");
    if (verb === "invent") await this.turnInventor();
    for (const id of effects.triggered) await this.flash(id);
    const giver = effects.triggered[0] ?? { build: object, invent: this.player.inventor }[verb];
    const bowl = this.find(`[data-item="handful:${object}"]`);
    await this.receive(effects.direct, giver ? this.ownCard(giver) : bowl);
    await this.runChain();
    if (effects.lost) await this.spill();
    this.pay(effects.given_up);
    if (effects.scored) this.pulse(this.findInSeat(".gz-score"));
    this.frame.scores[this.entry.seat] += effects.points;
  }

  /** Another player's pawn stands on their choice for a moment, so that the eye finds it. */
  async showChoice() {
    const item = itemOf(this.entry.move);
    const theirs = this.entry.seat !== this.frame.seat;
    const visible = item !== "inventor" || this.entry.seat === ownSeat(this.frame);
    if (theirs && item && visible) {
      this.stage.renderFrame(this.frame, item);
      await this.wait(380);
    }
    this.stage.renderFrame(this.frame);
  }

  /** @param {string} parts */
  pay(parts) {
    [...parts].forEach((colour, at) => {
      this.player.parts[colour] -= 1;
      if (at < MAX_PAID_IN_FLIGHT)
        this.wait(25 * at).then(() => this.fly(colour, this.pile(colour), this.find(".gz-bowl")));
    });
    this.stage.renderFrame(this.frame);
  }

  /**
   * @param {string} id
   * @param {boolean} built
   */
  async moveCard(id, built) {
    const { position } = this.frame;
    const card = this.find(`[data-card="${id}"]`);
    const from = card?.getBoundingClientRect();
    const sprite = card && cardSprite(card, this.frame.components.cards[id]);
    position.rows = position.rows.map((row) => row.map((each) => (each === id ? null : each)));
    this.player.hand = this.player.hand.filter((each) => each !== id);
    (built ? this.player.machine : this.player.hand).push(id);
    this.stage.renderFrame(this.frame);
    const landed = this.findInSeat(`[data-card="${id}"], [data-gizmo="${id}"]`);
    const to = (landed ?? this.findInSeat(".gz-nameplate"))?.getBoundingClientRect();
    if (sprite && from && to) {
      const shrink = Math.min(1, Math.max(to.width / from.width, 0.25));
      landed?.animate({ opacity: [0, 0, 0, 0, 1] }, this.pace * FLIGHT_MS);
      await this.flySprite(sprite, from, to, { scale: [1, 1.08, shrink], opacity: [1, 1, 1, 0.4] });
    }
    this.stage.host.sound("place");
    this.pulse(landed);
  }

  async turnInventor() {
    this.player.turned = true;
    this.stage.renderFrame(this.frame);
    this.stage.host.sound("place");
    await this.wait(380);
  }

  /** @param {string} id a card whose trigger fires */
  async flash(id) {
    this.pulse(this.ownCard(id));
    this.stage.host.sound("bonus");
    await this.wait(FIRST_FIRING_MS);
  }

  /**
   * @param {string} parts
   * @param {HTMLElement | undefined} source which gives way to the bowl if it is not visible
   */
  async receive(parts, source) {
    const from = source ?? this.find(".gz-bowl");
    const gap = Math.min(70, 500 / parts.length);
    await Promise.all(
      [...parts].map((colour, at) => this.wait(gap * at).then(() => this.addPart(colour, from))),
    );
    if (parts) this.stage.host.sound("tap");
  }

  async runChain() {
    const { chain, causes, made } = this.entry.effects;
    const arrivals = [];
    for (const [at, id] of chain.entries()) {
      const duration = Math.max(FIRST_FIRING_MS * SPEED_UP ** at, MIN_FIRING_MS);
      const { trigger = "" } = this.frame.components.cards[id].produces ?? {};
      const gizmo = this.findInSeat(`[data-gizmo="${id}"]`);
      const cause = causes[at]
        ? this.findInSeat(`[data-gizmo="${causes[at]}"]`)
        : this.pile(trigger);
      await this.fly(trigger, cause, gizmo, duration);
      this.pulse(gizmo);
      if (duration > 2 * MIN_FIRING_MS || at % 3 === 0) this.stage.host.sound("score");
      arrivals.push(this.addPart(made[at], gizmo));
    }
    for (const colour of made.slice(chain.length)) this.player.parts[colour] += 1;
    await Promise.all(arrivals);
  }

  /** Parts that find the store full fall from their gizmos. */
  async spill() {
    for (const id of this.entry.effects.spilled) {
      const from = this.findInSeat(`[data-gizmo="${id}"]`)?.getBoundingClientRect();
      const colour = this.frame.components.cards[id].produces?.yields.at(-1);
      if (!from || !colour) continue;
      const below = new DOMRect(from.x + 12, from.y + 56, from.width, from.height);
      this.flySprite(partSprite(colour), from, below, {
        rotate: ["0deg", "140deg"],
        opacity: [1, 1, 0],
      });
    }
    const shake = ["0", "-3px", "3px", "-2px", "0"];
    this.findInSeat(".gz-store, .gz-store-summary")?.animate({ translate: shake }, this.pace * 300);
    await this.wait(300);
  }

  /**
   * @param {string} colour
   * @param {HTMLElement | undefined} from
   */
  async addPart(colour, from) {
    await this.fly(colour, from, this.pile(colour));
    this.player.parts[colour] += 1;
    this.stage.renderFrame(this.frame);
    this.pulse(this.pile(colour));
  }

  /**
   * @param {string} colour
   * @param {HTMLElement | undefined} from
   * @param {HTMLElement | undefined} to
   */
  async fly(colour, from, to, duration = FLIGHT_MS) {
    if (!from || !to) return;
    const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
    await this.flySprite(partSprite(colour), start, end, { scale: [0.8, 1.35, 0.9] }, duration);
  }

  /**
   * @param {Sprite} sprite
   * @param {DOMRect} from
   * @param {DOMRect} to
   * @param {PropertyIndexedKeyframes} keyframes
   */
  async flySprite(sprite, from, to, keyframes, duration = FLIGHT_MS) {
    const { flights, renderFlights } = this.stage;
    const path = { from, to, keyframes, duration: this.pace * duration };
    const flight = h(Flight, { key: Symbol(), sprite, ...path });
    flights.add(flight);
    renderFlights();
    await this.wait(duration);
    flights.delete(flight);
    renderFlights();
  }

  /** @param {HTMLElement | undefined} piece */
  pulse(piece) {
    piece?.animate({ scale: [1, 1.22, 1], filter: ["none", "brightness(1.2)", "none"] }, 260);
  }

  /**
   * Waits by the clock, since an animation may never finish. A hidden tab's clock is slow, and a
   * board that has left the page has nobody to wait for.
   * @param {number} duration
   */
  async wait(duration) {
    if (document.hidden || !this.stage.element.firstChild?.isConnected) return;
    await new Promise((resolve) => setTimeout(resolve, this.pace * duration));
  }

  /** @param {string} selector */
  find(selector) {
    return queryVisible(this.stage.element, selector);
  }

  /** @param {string} selector */
  findInSeat(selector) {
    return this.find(`[data-seat="${this.entry.seat}"] :is(${selector})`);
  }

  /** @param {string} id */
  ownCard(id) {
    return this.findInSeat(`[data-gizmo="${id}"], [data-card="${id}"]`);
  }

  /** @param {string} colour */
  pile(colour) {
    return this.findInSeat(`[data-pile="${colour}"]`);
  }
}

/**
 * @param {{sprite: Sprite, from: DOMRect, to: DOMRect, keyframes: PropertyIndexedKeyframes,
 *   duration: number}} props
 */
function Flight({ sprite, from, to, keyframes, duration }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (!ref.current) return;
    const rest = ref.current.getBoundingClientRect();
    const translate = [offsetBetween(rest, from), offsetBetween(rest, to)];
    ref.current.animate({ ...keyframes, translate }, { duration, easing: EASE, fill: "both" });
  }, []);
  return h("span", { ...sprite, ref });
}

/** @param {string} colour */
function partSprite(colour) {
  return { class: "gz-flying-part", children: partIcon(colour) };
}

/**
 * @param {HTMLElement} button whose size and face the sprite takes
 * @param {Card} card
 */
function cardSprite(button, card) {
  const { width, height } = button.getBoundingClientRect();
  const { fontSize } = getComputedStyle(button);
  return {
    class: classes("gz-flying-card", button.closest(".gz-compact") && "gz-compact"),
    style: { width: `${width}px`, height: `${height}px`, fontSize },
    children: h(button.matches(".gz-gizmo") ? CardTile : CardFace, { card }),
  };
}

/**
 * The translation that takes one box's middle to another's.
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function offsetBetween(from, to) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `${x}px ${y}px`;
}
