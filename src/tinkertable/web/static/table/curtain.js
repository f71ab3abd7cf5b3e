// Hides the board while one screen passes from player to player.

import { t } from "../i18n.js";
import { Button } from "../ui/controls.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect, useRef } from "../vendor/preact-hooks.js";

/** @import { BoardDriver } from "./board-driver.js" */

/** @param {{name: string, onReady: () => void, board: BoardDriver}} props `name` looks next */
export function Curtain({ name, onReady, board }) {
  const ref = useRef(/** @type {any} */ (null));
  // The button is not focused, lest the last player's second press of Enter show the next rack.
  useLayoutEffect(() => ref.current.focus(), [name]);
  useLayoutEffect(
    () => () => {
      if (!ref.current.contains(document.activeElement)) return;
      /** @type {HTMLElement | null | undefined} */
      const first = board.element?.querySelector("[tabindex='0'], button:enabled");
      // The board is inert until this render is done.
      queueMicrotask(() => first?.focus());
    },
    [],
  );
  const card = h(
    "div",
    { ref, class: "panel card", tabindex: -1 },
    h("h2", null, t("curtain.title", { name })),
    h("p", { class: "soft" }, t("curtain.text")),
    h(Button, { class: "primary large", onClick: onReady }, t("curtain.ready", { name })),
  );
  return h("div", { class: "curtain" }, card);
}
