// Shows a card in full, with its words, on hover, on a long press, or when the keyboard rests on it.

import { el, fill } from "../../../dom.js";
import { direction } from "../../../i18n.js";
import { fullCard } from "../pieces/card.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Card } from "../types.js" */

const HOVER_MS = 450;
const PRESS_MS = 400;
const MARGIN = 8;

/**
 * @param {HTMLElement} table whose pieces name their cards in `data-card`
 * @param {(id: string) => Card | undefined} find
 * @param {Translate} t
 */
export function createCardPopover(table, find, t) {
  // Screen readers have the same words from each piece's label.
  const element = el("div", { class: "gz-popover", hidden: true, "aria-hidden": true });
  /** @type {HTMLElement | null} */
  let anchor = null;
  let timer = 0;
  let pressing = false;
  let pressShowedCard = false;

  /** @param {HTMLElement} piece */
  function show(piece) {
    hide();
    const card = find(piece.dataset.card ?? "");
    if (!card || !piece.isConnected) return;
    const { remark } = piece.dataset;
    anchor = piece;
    fill(
      element,
      fullCard(card, t),
      remark && el("p", { class: "gz-remark", dir: direction }, remark),
    );
    element.hidden = false;
    placeBeside(element, piece);
  }

  function hide() {
    clearTimeout(timer);
    element.hidden = true;
    anchor = null;
  }

  /**
   * @param {Event} event
   * @param {number} delay
   */
  function showSoon(event, delay) {
    const piece = cardElement(event.target);
    hide();
    if (!piece) return;
    timer = setTimeout(() => {
      pressShowedCard = pressing;
      show(piece);
    }, delay);
  }

  table.addEventListener("pointerover", (event) => {
    const moved = cardElement(event.target) !== cardElement(event.relatedTarget);
    if (event.pointerType === "mouse" && moved) showSoon(event, HOVER_MS);
  });
  table.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
  table.addEventListener("pointerdown", (event) => {
    pressShowedCard = false;
    pressing = event.pointerType !== "mouse";
    if (pressing) showSoon(event, PRESS_MS);
    else hide();
  });
  for (const name of ["pointerup", "pointercancel"]) {
    table.addEventListener(name, () => {
      pressing = false;
      clearTimeout(timer);
    });
  }
  // Lifting the finger after a long press is not a choice.
  table.addEventListener(
    "click",
    (event) => {
      if (pressShowedCard) event.stopPropagation();
      pressShowedCard = false;
    },
    { capture: true },
  );
  table.addEventListener("keydown", () => {
    pressShowedCard = false;
  });
  table.addEventListener("contextmenu", (event) => {
    if ((pressing || pressShowedCard) && cardElement(event.target)) event.preventDefault();
  });
  table.addEventListener("focusin", (event) => {
    if (cardElement(event.target)?.matches(":focus-visible")) showSoon(event, 2 * HOVER_MS);
  });
  table.addEventListener("focusout", (event) => {
    if (!pressing || event.target === anchor) hide();
  });

  return {
    element,
    show,
    hide,
    /** Call it after the table is drawn anew, since the card may have left. */
    check: () => anchor && !anchor.isConnected && hide(),
  };
}

/** @param {EventTarget | null} target */
function cardElement(target) {
  const piece = target instanceof Element ? target.closest("[data-card]") : null;
  return piece instanceof HTMLElement ? piece : null;
}

/**
 * To one side where there is room, or else above or below, and always on the screen.
 * @param {HTMLElement} popover
 * @param {HTMLElement} piece
 */
function placeBeside(popover, piece) {
  popover.style.translate = "0 0";
  const { left: originX, top: originY, width, height } = popover.getBoundingClientRect();
  const { left, right, top, bottom } = piece.getBoundingClientRect();
  const [mostX, mostY] = [innerWidth - width - MARGIN, innerHeight - height - MARGIN];
  const side = [right + MARGIN, left - MARGIN - width].find((x) => x >= MARGIN && x <= mostX);
  const above = top - MARGIN - height;
  const x = side ?? (left + right - width) / 2;
  const y = side ? (top + bottom - height) / 2 : above >= MARGIN ? above : bottom + MARGIN;
  const within = (/** @type {number} */ at, /** @type {number} */ most) =>
    Math.max(MARGIN, Math.min(at, most));
  popover.style.translate = `${within(x, mostX) - originX}px ${within(y, mostY) - originY}px`;
}
