// The players' panels: the viewer's own, and one for each rival.

import { direction, number } from "../../../i18n.js";
import { classes } from "../../../ui/classes.js";
import { h } from "../../../vendor/preact.js";
import { rivalSeats, sortCards } from "../model/players.js";
import { movesFor, setOff } from "../model/selection.js";
import { CardFace, CardTile, colourClass } from "../pieces/card.js";
import { cardArt } from "../pieces/card-art.js";
import { colourIcon, hiddenText, icon, pointsBadge } from "../pieces/icons.js";
import { cardRemark, cardText } from "../text/describe.js";
import { CardButton, groupProps, highlight, ItemButton, YieldBadge } from "./item-button.js";
import { Store, StoreSummary } from "./store.js";

/** @import { Card } from "#server/gizmos" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */
/** @import { Scene, SeatProps } from "../types.js" */

const MAX_WHOLE_CARDS = 2;
const MAX_VISIBLE_CARDS = 4;

/** @param {SeatProps} props */
export function OwnPanel({ scene, seat }) {
  const { card, turned, attributes, label } = inventorOf({ scene, seat });
  const inventor = h(
    ItemButton,
    { ...attributes, scene, item: "inventor", label, class: classes("gz-inventor-card", turned) },
    h(CardFace, { card }),
    h(YieldBadge, { outcome: scene.frame.choices?.moves.invent }),
  );
  return h(
    "section",
    panelProps({ scene, seat }, "gz-own-panel gz-wood"),
    h("div", { class: "gz-inventor-place", "data-group": "inventor" }, inventor),
    h(
      "div",
      { class: "gz-summary" },
      h(Nameplate, { scene, seat }),
      h(Store, { scene, seat }),
      h(SheetButton, { scene, seat }),
    ),
    h(Hand, { scene, seat }),
    h(Machine, { scene, seat }),
  );
}

/** @param {{scene: Scene}} props */
export function Rivals({ scene }) {
  const seats = rivalSeats(scene.frame);
  const name = classes("gz-rivals", highlight(scene, "rivals"));
  const panels = seats.map((seat) => h(RivalPanel, { key: seat, scene, seat }));
  return h("div", { class: name, "data-rivals": seats.length }, panels);
}

/**
 * @param {SeatProps} props
 * @param {string} name a class
 */
function panelProps({ scene: { frame }, seat }, name) {
  return {
    class: classes(name, frame.to_move === seat && "gz-to-move"),
    role: "group",
    "aria-label": frame.names[seat],
    "data-seat": seat,
  };
}

/** @param {SeatProps} props */
function Nameplate({ scene: { frame, t }, seat }) {
  const { machine, hand } = frame.position.players[seat];
  const built = machine.length;
  const target = Number(frame.options.target);
  const progress = t("player.built", { count: built, target });
  const score = t("points", { count: frame.scores[seat] });
  return h(
    "div",
    { class: "gz-nameplate" },
    frame.to_move === seat &&
      h("span", { class: "gz-turn", role: "img", "aria-label": t("player.to_move") }, icon("pawn")),
    h("bdi", { class: "gz-player", title: frame.names[seat] }, frame.names[seat]),
    h(
      "span",
      { class: "gz-built", dir: "ltr", role: "img", "aria-label": progress, title: progress },
      icon("gizmo"),
      `${number(built)}/${number(target)}`,
    ),
    hand.length > 0 &&
      h("span", { class: "gz-held", "aria-hidden": true }, icon("reserve"), number(hand.length)),
    h(
      "span",
      { class: "gz-score", role: "img", "aria-label": score, title: score },
      pointsBadge(frame.scores[seat]),
    ),
  );
}

/** @param {SeatProps} props */
function inventorOf({ scene: { frame, t }, seat }) {
  const player = frame.position.players[seat];
  const { inventor, turned } = player;
  const card = frame.components.cards[inventor];
  const remark = cardRemark(inventor, player, t);
  const attributes = { "data-card": inventor, "data-remark": remark };
  return { card, turned: turned && "gz-turned", attributes, label: cardText(card, t, remark) };
}

/** @param {SeatProps} props */
function Hand({ scene, seat }) {
  const { frame, t } = scene;
  const hand = sortCards(frame.position.players[seat].hand, frame.components.cards);
  if (hand.length > MAX_VISIBLE_CARDS) {
    const rank = (/** @type {string} */ id) => -movesFor(`card:${id}`, frame).length;
    hand.sort((one, other) => rank(one) - rank(other));
  }
  const cards = hand.map((id) => h(CardButton, { key: id, scene, id }));
  const empty = h("p", { class: "gz-empty", dir: direction }, t("hand.empty"));
  return h(
    "div",
    groupProps(scene, "hand", classes("gz-area", hand.length > MAX_WHOLE_CARDS && "gz-compact")),
    h(Caption, { title: t("area.hand"), count: hand.length }),
    h("div", { class: "gz-contents" }, cards.length ? cards : empty),
  );
}

/** @param {SeatProps} props */
function Machine({ scene, seat }) {
  const tiles = machineTiles({ scene, seat }, setOff(scene));
  return h(
    "div",
    groupProps(scene, "machine", "gz-area"),
    h(Caption, { title: scene.t("area.machine"), count: tiles.length }),
    h("div", { class: "gz-contents" }, tiles, emptySlots(scene, tiles.length)),
  );
}

/**
 * A place for each gizmo that is still to be built.
 * @param {Scene} scene
 * @param {number} built
 */
function emptySlots({ frame }, built) {
  const length = Math.max(Number(frame.options.target) - built, 0);
  return Array.from({ length }, () => h("span", { class: "gz-empty-slot" }));
}

/** @param {{title: string, count: number}} props */
function Caption({ title, count }) {
  const props = { class: "gz-caption", dir: direction, "aria-hidden": true };
  return h("span", props, title, count > 0 && h("b", null, number(count)));
}

/** @param {SeatProps} props */
function RivalPanel({ scene, seat }) {
  const { frame, t } = scene;
  const { cards } = frame.components;
  const { hand } = frame.position.players[seat];
  const { card, turned, attributes, label } = inventorOf({ scene, seat });
  const built = machineTiles({ scene, seat });
  const held = sortCards(hand, cards).map((id) =>
    h(TileButton, { key: id, scene, id, remark: t("card.in_hand") }),
  );
  const area = (/** @type {string} */ name, /** @type {ComponentChildren[]} */ tiles) =>
    tiles.length > 0 &&
    h(
      "div",
      { class: `gz-tiles gz-rival-${name}`, role: "group", "aria-label": t(`area.${name}`) },
      h(Caption, { title: t(`area.${name}`), count: tiles.length }),
      name === "hand" && icon("reserve"),
      tiles,
    );
  const portrait = classes("gz-item gz-portrait gz-inventor", turned);
  return h(
    "section",
    {
      ...panelProps({ scene, seat }, "gz-rival panel"),
      "data-group": `seat:${seat}`,
    },
    h(
      "button",
      { ...attributes, type: "button", class: portrait },
      cardArt(card),
      hiddenText(label),
    ),
    h(Nameplate, { scene, seat }),
    h(StoreSummary, { scene, seat }),
    h(SheetButton, { scene, seat }),
    h("div", { class: "gz-rival-cards" }, area("machine", built), area("hand", held)),
  );
}

/**
 * On a small screen, a player's machine at a glance, which opens all their cards.
 * @param {SeatProps} props
 */
function SheetButton({ scene, seat }) {
  const { frame, t } = scene;
  const { cards } = frame.components;
  const chain = seat === frame.seat ? setOff(scene) : [];
  const pips = sortCards(frame.position.players[seat].machine, cards).map((id) =>
    h(Pip, { key: id, card: cards[id], fires: chain.includes(id) }),
  );
  const props = {
    type: "button",
    class: classes("gz-expand", seat === frame.seat && highlight(scene, "machine")),
    "data-expand": seat,
    "aria-haspopup": "dialog",
    "aria-label": t("player.cards", { name: frame.names[seat] }),
  };
  return h("button", props, pips, emptySlots(scene, pips.length), icon("chevron"));
}

/**
 * A gizmo at its smallest.
 * @param {{card: Card, fires?: boolean}} props
 */
function Pip({ card, fires }) {
  const name = classes(
    "gz-pip",
    colourClass(card),
    (card.produces || card.whenever) && "gz-producer",
    fires && "gz-will-fire",
  );
  return h("span", { class: name, "data-gizmo": card.id }, card.colour && colourIcon(card.colour));
}

/**
 * @param {SeatProps} props
 * @param {string[]} [chain] the gizmos that the selected move would set off
 */
function machineTiles({ scene, seat }, chain = []) {
  const player = scene.frame.position.players[seat];
  const { machine, bonuses } = player;
  return sortCards(machine, scene.frame.components.cards).map((id) => {
    const bonus = Object.hasOwn(bonuses, id) ? bonuses[id] : undefined;
    const remark = cardRemark(id, player, scene.t);
    return h(TileButton, { key: id, scene, id, remark, bonus, fires: chain.includes(id) });
  });
}

/** @param {{scene: Scene, id: string, remark: string, bonus?: number, fires?: boolean}} props */
function TileButton({ scene, id, remark, bonus, fires }) {
  const card = scene.frame.components.cards[id];
  return h(
    "button",
    {
      type: "button",
      class: classes("gz-item gz-gizmo", highlight(scene, `card:${id}`), fires && "gz-will-fire"),
      "data-card": id,
      "data-gizmo": id,
      "data-remark": remark,
    },
    h(CardTile, { card, bonus }),
    hiddenText(cardText(card, scene.t, remark)),
  );
}
