// The page for when there is nothing else to show: what went wrong, and the way back.

import { t } from "../i18n.js";
import { errorMessage } from "../net/errors.js";
import { useTitle } from "../ui/alerts.js";
import { Button } from "../ui/controls.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";

/** @param {{error: unknown}} props */
export function ErrorPage({ error }) {
  useTitle(t("errorPage.title"));
  const card = h(
    "div",
    { class: "panel card" },
    h("img", { class: "logo", src: "/static/art/logo.svg", alt: "" }),
    h("h1", null, t("errorPage.title")),
    h("p", { role: "alert" }, errorMessage(error, t)),
    h(
      "div",
      { class: "actions" },
      h(Button, { class: "primary", href: urls.front }, t("home")),
      h(Button, { onClick: () => location.reload() }, t("retry")),
    ),
  );
  return h("main", { class: "centred" }, card);
}
