// The best few moves, beside a live board. The board holds the one that is chosen.

import { el, fill } from "../dom.js";
import { t } from "../i18n.js";
import { button, keepingFocus } from "../ui/controls.js";
import { announce } from "../ui/toasts.js";
import { moveCard } from "./move-card.js";

/** @import { Layout } from "../table/layout.js" */
/** @import { Hint } from "./types.js" */

export class HintPanel {
  element = el("section", { class: "hints panel", "aria-label": t("hint"), hidden: true });

  /**
   * @param {Layout} layout
   * @param {(move: string | null) => void} onPick null puts the hints away
   */
  constructor(layout, onPick) {
    this.layout = layout;
    this.onPick = onPick;
    layout.middle.after(this.element);
  }

  /** @param {Hint[]} hints */
  draw(hints) {
    const { game, frame } = this.layout;
    const arriving = this.element.hidden;
    if (!frame?.hint || !hints.length) return this.clear();
    this.element.hidden = false;
    const cards = hints.map((hint) =>
      moveCard(game, frame, hint, {
        shown: hint.move === frame.hint,
        onPick: () => this.onPick(hint.move),
      }),
    );
    const title = t(frame.scores.length === 1 ? "hints.score" : "hints.chance");
    const look = "quiet square small";
    const close = button(t("hints.close"), () => this.onPick(null), { icon: "close", look });
    const header = el("header", null, el("h2", null, title), close);
    keepingFocus(this.element, () =>
      fill(this.element, header, el("div", { class: "move-cards" }, cards)),
    );
    if (arriving) announce([...cards[0].children].map((part) => part.textContent).join(". "));
  }

  /** Reasons speak of the player's secrets, so none may stay on the page. */
  clear() {
    fill(this.element).hidden = true;
  }
}
