// The screen for when there is nothing else to show: what went wrong, and the way back.

import { el, fill } from "../dom.js";
import { t } from "../i18n.js";
import { AppError, errorMessage } from "../net/errors.js";
import { setTitle } from "../ui/alerts.js";
import { button } from "../ui/controls.js";
import { urls } from "../urls.js";

/**
 * @param {HTMLElement} root
 * @param {unknown} error
 */
export function showError(root, error) {
  if (!(error instanceof AppError)) reportError(error);
  setTitle(t("errorPage.title"));
  const card = el(
    "div",
    { class: "panel card" },
    el("img", { class: "logo", src: "/static/art/logo.svg", alt: "" }),
    el("h1", null, t("errorPage.title")),
    el("p", { role: "alert" }, errorMessage(error, t)),
    el(
      "div",
      { class: "actions" },
      button(t("home"), urls.front, { look: "primary" }),
      button(t("retry"), () => location.reload()),
    ),
  );
  fill(root, el("main", { class: "centred" }, card));
}
