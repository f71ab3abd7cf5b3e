// Shows a card in full on hover, on a long press, or when the keyboard rests on it.

import { direction } from "../../../i18n.js";
import { h } from "../../../vendor/preact.js";
import { useLayoutEffect, useRef } from "../../../vendor/preact-hooks.js";
import { FullCard } from "../pieces/card.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Cards } from "../types.js" */

const HOVER_MS = 450;
const PRESS_MS = 400;
const MARGIN = 8;

/** @param {{anchor: HTMLElement, cards: Cards, t: Translate}} props */
export function CardPopover({ anchor, cards, t }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const { card = "", remark } = anchor.dataset;
  useLayoutEffect(() => {
    if (ref.current) placeBeside(ref.current, anchor);
  }, [anchor, remark]);
  // Screen readers have the same words from each card's label.
  return h(
    "div",
    { ref, class: "gz-popover", "aria-hidden": true },
    h(FullCard, { card: cards[card], t }),
    remark && h("p", { class: "gz-remark", dir: direction }, remark),
  );
}

/**
 * Decides which card the popover shows. Its listeners go on an element whose descendants name
 * their cards in `data-card`.
 * @param {(anchor: HTMLElement | null) => void} setAnchor
 * @param {AbortSignal} signal
 */
export function createPopoverTrigger(setAnchor, signal) {
  /** @type {HTMLElement | null} */
  let anchor = null;
  let timer = 0;
  let pressing = false;
  /** Whether the press under way showed a card or put one away, and so chooses nothing. */
  let pressIsSpent = false;

  /** @param {HTMLElement | null} element */
  function show(element) {
    clearTimeout(timer);
    if (element !== anchor) setAnchor(element);
    anchor = element;
  }

  const hide = () => show(null);

  /**
   * @param {Event} event
   * @param {number} delay
   */
  function showSoon(event, delay) {
    const element = cardElement(event.target);
    hide();
    if (!element) return;
    timer = setTimeout(() => {
      pressIsSpent ||= pressing;
      show(element);
    }, delay);
  }

  function release() {
    pressing = false;
    clearTimeout(timer);
  }

  /** @type {Record<string, (event: PointerEvent) => void>} */
  const listeners = {
    onPointerOver(event) {
      const moved = cardElement(event.target) !== cardElement(event.relatedTarget);
      if (event.pointerType === "mouse" && moved) showSoon(event, HOVER_MS);
    },
    onPointerLeave: (event) => event.pointerType === "mouse" && hide(),
    onPointerDown(event) {
      pressing = event.pointerType !== "mouse";
      if (pressing) showSoon(event, PRESS_MS);
    },
    onPointerUp: release,
    onPointerCancel: release,
    onContextMenu(event) {
      if ((pressing || pressIsSpent) && cardElement(event.target)) event.preventDefault();
    },
    onFocusInCapture(event) {
      if (cardElement(event.target)?.matches(":focus-visible")) showSoon(event, 2 * HOVER_MS);
    },
    onFocusOut(event) {
      if (!pressing || event.target === anchor) hide();
    },
  };

  /** @param {PointerEvent} event */
  function onAnyPress({ pointerType }) {
    pressIsSpent = anchor !== null && pointerType !== "mouse";
    hide();
  }

  /** @param {MouseEvent} event a key's click has no `detail` */
  function onAnyClick(event) {
    if (pressIsSpent && event.detail > 0) {
      event.stopPropagation();
      event.preventDefault();
    }
    pressIsSpent = false;
  }

  // The card may lie over anything on the page.
  document.addEventListener("pointerdown", onAnyPress, { capture: true, signal });
  document.addEventListener("click", onAnyClick, { capture: true, signal });
  return { listeners, show, hide };
}

/** @param {EventTarget | null} target */
function cardElement(target) {
  const element = target instanceof Element ? target.closest("[data-card]") : null;
  return element instanceof HTMLElement ? element : null;
}

/**
 * To one side where there is room, or else above or below, and always on the screen.
 * @param {HTMLElement} popover
 * @param {HTMLElement} anchor
 */
function placeBeside(popover, anchor) {
  popover.style.translate = "0 0";
  const { left: originX, top: originY, width, height } = popover.getBoundingClientRect();
  const { left, right, top, bottom } = anchor.getBoundingClientRect();
  const [maxX, maxY] = [innerWidth - width - MARGIN, innerHeight - height - MARGIN];
  const side = [right + MARGIN, left - MARGIN - width].find((x) => x >= MARGIN && x <= maxX);
  const above = top - MARGIN - height;
  const x = side ?? (left + right - width) / 2;
  const y = side ? (top + bottom - height) / 2 : above >= MARGIN ? above : bottom + MARGIN;
  const clamp = (/** @type {number} */ at, /** @type {number} */ max) =>
    Math.max(MARGIN, Math.min(at, max));
  popover.style.translate = `${clamp(x, maxX) - originX}px ${clamp(y, maxY) - originY}px`;
}
