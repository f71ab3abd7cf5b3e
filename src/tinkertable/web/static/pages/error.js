// The screen for when there is nothing else to show: what went wrong, and the way back.

import { el, fill } from "../dom.js";
import { t } from "../i18n.js";
import { explain, Refusal } from "../net/errors.js";
import { to } from "../routes.js";
import { setTitle } from "../ui/alerts.js";
import { button } from "../ui/controls.js";

/**
 * @param {HTMLElement} root
 * @param {unknown} error
 */
export function showTrouble(root, error) {
  if (!(error instanceof Refusal)) reportError(error);
  setTitle(t("trouble.title"));
  const card = el(
    "div",
    { class: "panel card" },
    el("img", { class: "mark", src: "/static/art/logo.svg", alt: "" }),
    el("h1", null, t("trouble.title")),
    el("p", { role: "alert" }, explain(error, t)),
    el(
      "div",
      { class: "actions" },
      button(t("home"), to.front, { look: "primary" }),
      button(t("retry"), () => location.reload()),
    ),
  );
  fill(root, el("main", { class: "centred" }, card));
}
