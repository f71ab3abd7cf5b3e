// Hides the board while one screen passes from player to player.

import { el, fill, set } from "../dom.js";
import { t } from "../i18n.js";
import { button } from "../ui/controls.js";

/** @import { Layout } from "./layout.js" */

export class Curtain {
  #element = el("div", { class: "curtain" });
  #name = "";

  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
  }

  /**
   * @param {string} name who is to look next
   * @param {() => void} onReady
   */
  close(name, onReady) {
    if (this.#element.isConnected && name === this.#name) return;
    this.#name = name;
    const ready = button(t("curtain.ready", { name }), onReady, { look: "primary large" });
    const card = el(
      "div",
      { class: "panel card", tabindex: -1 },
      el("h2", null, t("curtain.title", { name })),
      el("p", { class: "soft" }, t("curtain.text")),
      ready,
    );
    this.layout.middle.append(fill(this.#element, card));
    set(this.layout.boardElement, { inert: true });
    set(this.layout.element, { "data-turn": "curtain" });
    // The button is not focused, lest the last player's second press of Enter show the next rack.
    card.focus();
  }

  /** Takes the curtain away, once the board behind it shows the right seat's view. */
  open() {
    if (!this.#element.isConnected) return;
    const hadFocus = this.#element.contains(document.activeElement);
    this.#element.remove();
    set(this.layout.boardElement, { inert: false });
    if (!hadFocus) return;
    const first = this.layout.boardElement.querySelector("[tabindex='0'], button:enabled");
    /** @type {HTMLElement | null} */ (first)?.focus();
  }
}
