// The players' places: the viewer's own, and a panel for each opponent.

import { el } from "../../../dom.js";
import { direction, number } from "../../../i18n.js";
import { COLOURS } from "../model/parts.js";
import { movesFor, selectedOutcome } from "../model/selection.js";
import { face, tile } from "../pieces/card.js";
import { cardArt } from "../pieces/card-art.js";
import { colourIcon, hiddenText, icon, part, pointsBadge } from "../pieces/icons.js";
import { cardText } from "../text/describe.js";
import { cardButton, highlightClass, itemButton, yieldBadge } from "./item-button.js";
import { opponentStore, ownStore } from "./store.js";

/** @import { Child } from "../../../dom.js" */
/** @import { Card, Cards, Frame, Scene } from "../types.js" */

const MAX_WHOLE_CARDS = 2;
const MAX_CARDS_IN_SIGHT = 4;

/**
 * Who sits at the bench. A spectator looks over the first player's shoulder.
 * @param {Frame} frame
 */
export function ownSeat(frame) {
  return frame.seat ?? 0;
}

/** @param {Scene} scene */
export function ownPanel(scene) {
  const seat = ownSeat(scene.frame);
  return el(
    "section",
    panelProps(scene, seat, "gz-own-panel gz-wood"),
    ownInventor(scene, seat),
    el("div", { class: "gz-summary" }, nameplate(scene, seat), ownStore(scene, seat)),
    ownHand(scene, seat),
    ownMachine(scene, seat),
  );
}

/** @param {Scene} scene */
export function opponents(scene) {
  const { length } = scene.frame.position.players;
  const seats = Array.from(
    { length: length - 1 },
    (_, at) => (ownSeat(scene.frame) + at + 1) % length,
  );
  return el(
    "div",
    { class: ["gz-opponents", highlightClass(scene, "opponents")], "data-opponents": seats.length },
    seats.map((seat) => opponent(scene, seat)),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} kind
 */
function panelProps({ frame }, seat, kind) {
  return {
    class: [kind, frame.to_move === seat && "gz-to-move"],
    role: "group",
    "aria-label": frame.names[seat],
    "data-seat": seat,
    "data-key": `seat:${seat}`,
  };
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function nameplate({ frame, t }, seat) {
  const built = frame.position.players[seat].machine.length;
  const target = Number(frame.options.target);
  const progress = t("player.built", { count: built, target });
  const score = t("points", { count: frame.scores[seat] });
  return el(
    "div",
    { class: "gz-nameplate" },
    frame.to_move === seat &&
      el(
        "span",
        { class: "gz-turn", role: "img", "aria-label": t("player.to_move") },
        icon("pawn"),
      ),
    el("bdi", { class: "gz-player", title: frame.names[seat] }, frame.names[seat]),
    el(
      "span",
      { class: "gz-built", dir: "ltr", role: "img", "aria-label": progress, title: progress },
      icon("gizmo"),
      `${number(built)}/${number(target)}`,
    ),
    el(
      "span",
      { class: "gz-score", role: "img", "aria-label": score, title: score },
      pointsBadge(frame.scores[seat]),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function inventorOf({ frame, t }, seat) {
  const { inventor, turned, bonuses } = frame.position.players[seat];
  const card = frame.components.cards[inventor];
  const remarks = [turned && t("inventor.used"), bonusText(bonuses, inventor, t)];
  const remark = remarks.filter(Boolean).join(" ");
  const attributes = { "data-card": inventor, "data-remark": remark };
  return { card, turned: turned && "gz-turned", attributes, label: cardText(card, t, remark) };
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function ownInventor(scene, seat) {
  const { card, turned, attributes, label } = inventorOf(scene, seat);
  const button = itemButton(
    scene,
    "inventor",
    { ...attributes, label, class: ["gz-inventor-card", turned] },
    face(card),
    yieldBadge(scene.frame.choices?.moves.invent),
  );
  return el("div", { class: "gz-inventor-place", "data-group": "inventor" }, button);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function ownHand(scene, seat) {
  const { frame, t } = scene;
  const hand = sortCards(frame.position.players[seat].hand, frame.components.cards);
  if (hand.length > MAX_CARDS_IN_SIGHT) {
    const rank = (/** @type {string} */ id) => -movesFor(`card:${id}`, frame).length;
    hand.sort((one, other) => rank(one) - rank(other));
  }
  const cards = hand.map((id) => cardButton(scene, id));
  return area(
    scene,
    { name: "hand", count: hand.length, kind: hand.length > MAX_WHOLE_CARDS && "gz-compact" },
    cards.length ? cards : el("p", { class: "gz-empty", dir: direction }, t("hand.empty")),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function ownMachine(scene, seat) {
  const tiles = machineTiles(scene, seat, selectedOutcome(scene)?.chain);
  const length = Math.max(Number(scene.frame.options.target) - tiles.length, 0);
  const sockets = Array.from({ length }, () => el("span", { class: "gz-empty-slot" }));
  return area(scene, { name: "machine", count: tiles.length, kind: false }, tiles, sockets);
}

/**
 * @param {Scene} scene
 * @param {{name: string, count: number, kind: string | false}} what
 * @param {...Child} contents
 */
function area(scene, { name, count, kind }, ...contents) {
  const title = scene.t(`area.${name}`);
  return el(
    "div",
    {
      class: ["gz-area", `gz-${name}`, kind, highlightClass(scene, name)],
      role: "group",
      "aria-label": title,
      "data-group": name,
    },
    caption(title, count),
    el("div", { class: "gz-contents" }, ...contents),
  );
}

/**
 * @param {string} title
 * @param {number} count
 */
function caption(title, count) {
  const attributes = { class: "gz-caption", dir: direction, "aria-hidden": true };
  return el("span", attributes, title, count > 0 && el("b", null, number(count)));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function opponent(scene, seat) {
  const { frame, t, expanded } = scene;
  const { cards } = frame.components;
  const { hand, machine } = frame.position.players[seat];
  const { card, turned, attributes, label } = inventorOf(scene, seat);
  const held = sortCards(hand, cards).map((id) => tileButton(scene, id, t("card.in_hand")));
  const shelf = (/** @type {string} */ name, /** @type {HTMLElement[]} */ tiles) =>
    tiles.length > 0 &&
    el(
      "div",
      {
        class: `gz-tiles gz-opponent-${name}`,
        role: "group",
        "aria-label": t(`area.${name}`),
        "data-key": name,
      },
      caption(t(`area.${name}`), tiles.length),
      name === "hand" && icon("reserve"),
      tiles,
    );
  return el(
    "section",
    {
      ...panelProps(scene, seat, "gz-opponent panel"),
      "data-group": `seat:${seat}`,
      "data-open": expanded === seat,
    },
    el(
      "button",
      {
        ...attributes,
        type: "button",
        class: ["gz-item gz-portrait gz-inventor", turned],
        "data-key": `inventor:${seat}`,
      },
      cardArt(card),
      hiddenText(label),
    ),
    nameplate(scene, seat),
    opponentStore(scene, seat),
    el(
      "button",
      {
        type: "button",
        class: "gz-expand",
        "data-expand": seat,
        "aria-expanded": expanded === seat,
        "aria-label": t("player.cards", { name: frame.names[seat] }),
      },
      sortCards(machine, cards).map((id) => pip(cards[id])),
      icon("chevron"),
    ),
    el(
      "div",
      { class: "gz-opponent-cards" },
      shelf("machine", machineTiles(scene, seat)),
      shelf("hand", held),
    ),
  );
}

/**
 * A gizmo at its smallest, in a folded panel.
 * @param {Card} card
 */
function pip({ id, produces, colour }) {
  const mark = produces ? part(produces.yields) : colour && colourIcon(colour);
  return el("span", { class: ["gz-pip", produces && "gz-producer"], "data-gizmo": id }, mark);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string[]} [firing] the gizmos that the selected move would set off
 */
function machineTiles(scene, seat, firing = []) {
  const { frame, t } = scene;
  const { machine, bonuses } = frame.position.players[seat];
  return sortCards(machine, frame.components.cards).map((id) => {
    const bonus = Object.hasOwn(bonuses, id) ? bonuses[id] : undefined;
    const button = tileButton(scene, id, bonusText(bonuses, id, t), bonus);
    button.classList.toggle("gz-will-fire", firing.includes(id));
    return button;
  });
}

/**
 * @param {Scene} scene
 * @param {string} id
 * @param {string} remark
 * @param {number} [bonus]
 */
function tileButton(scene, id, remark, bonus) {
  const card = scene.frame.components.cards[id];
  return el(
    "button",
    {
      type: "button",
      class: ["gz-item gz-gizmo", highlightClass(scene, `card:${id}`)],
      "data-key": `tile:${id}`,
      "data-card": id,
      "data-gizmo": id,
      "data-remark": remark,
    },
    tile(card, bonus),
    hiddenText(cardText(card, scene.t, remark)),
  );
}

/**
 * @param {Record<string, number>} bonuses
 * @param {string} id
 * @param {Scene["t"]} t
 */
function bonusText(bonuses, id, t) {
  return Object.hasOwn(bonuses, id) ? t("bonus.now", { count: bonuses[id] }) : "";
}

/**
 * Producers first, by what sets them off, so that a chain runs between neighbours.
 * @param {string[]} ids
 * @param {Cards} cards
 */
function sortCards(ids, cards) {
  const rank = (/** @type {Card} */ { produces, colour, level }) =>
    (produces ? 0 : 100) + 10 * COLOURS.indexOf(produces?.trigger ?? colour ?? "") + (level ?? 0);
  return ids.toSorted(
    (one, other) => rank(cards[one]) - rank(cards[other]) || (one < other ? -1 : 1),
  );
}
