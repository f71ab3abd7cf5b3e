// What surrounds the pages about the player: a way home, and a tab for each.

import { t } from "../i18n.js";
import { useTitle } from "../ui/alerts.js";
import { Button } from "../ui/controls.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";

/** @import { ComponentChildren } from "../vendor/preact.js" */

export const STYLE = "/static/styles/player.css";

const TABS = /** @type {const} */ (["profile", "ladder", "account"]);

/** @param {{tab: typeof TABS[number], children?: ComponentChildren}} props */
export function PlayerPage({ tab, children }) {
  useTitle(t(tab));
  const tabs = TABS.map((each) =>
    h(Button, { href: urls[each], "aria-current": each === tab ? "page" : undefined }, t(each)),
  );
  const logo = h("img", { class: "logo", src: "/static/art/logo.svg", alt: t("home") });
  const header = h(
    "header",
    null,
    h("a", { href: urls.front, title: t("home") }, logo),
    h("h1", { class: "visually-hidden" }, t(tab)),
    h("nav", null, tabs),
  );
  return h("div", { class: "front player-page" }, header, h("main", null, children));
}

/** @param {{title: string, children?: ComponentChildren}} props */
export function Panel({ title, children }) {
  return h("section", { class: "panel", "aria-label": title }, h("h2", null, title), children);
}

/** For a browser that has played no game. */
export function NoPlayer() {
  return h(
    Panel,
    { title: t("player.none") },
    h("p", null, t("player.none.text")),
    h(
      "div",
      { class: "actions" },
      h(Button, { icon: "play", class: "primary", href: urls.front }, t("front.play")),
      h(Button, { icon: "key", href: urls.signIn() }, t("signIn")),
    ),
  );
}
