// Makes this browser a device of an existing player, by a link, a typed code or a recovery code.

import { t } from "../i18n.js";
import { findCodeOwner, loadPlayer, signIn } from "../net/player.js";
import { fetchTables } from "../start/my-tables.js";
import { useTitle } from "../ui/alerts.js";
import { Button, Setting, Toggle, useAction } from "../ui/controls.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect, useState } from "../vendor/preact-hooks.js";

/** @import { CodeOwner } from "#server/api" */

/** @type {import("./types.js").PageLoader} */
export async function load([linked = ""]) {
  await loadPlayer();
  // That also gives this browser's seats to its own player, so that none moves on unasked.
  const hasGames = (await fetchTables()).mine.length > 0;
  return h(SignInPage, { linked, hasGames });
}

/** @param {{linked: string, hasGames: boolean}} props */
function SignInPage({ linked, hasGames }) {
  useTitle(t("signIn"));
  const [code, setCode] = useState(linked);
  const [owner, setOwner] = useState(/** @type {CodeOwner | null} */ (null));
  const [bring, setBring] = useState(true);
  const check = async () => setOwner(await findCodeOwner(code));
  useLayoutEffect(() => void (linked && attempt(check)), []);
  const [onSubmit] = useAction(async () => {
    if (!owner) return check();
    await signIn(code, bring);
    // Loading the app again drops what it holds of the last player, and the code from the history.
    location.replace(location.pathname);
  });
  const field = h("input", {
    class: "field",
    dir: "ltr",
    value: code,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: false,
    onInput: (event) => setCode(event.currentTarget.value),
  });
  const label = t("signIn.bring");
  const bringing = h(
    Setting,
    { name: label, help: t("signIn.bring.help") },
    h(Toggle, { label, checked: bring, onChange: setBring }),
  );
  const asking = [
    h("p", { class: "soft" }, t("signIn.help")),
    h("label", { class: "labelled" }, t("signIn.code"), field),
  ];
  const confirming = owner && [
    h("p", null, t(owner.own ? "signIn.own" : "signIn.as", { name: owner.name || t("name.none") })),
    owner.can_bring && hasGames && bringing,
  ];
  const form = h(
    "form",
    { class: "panel card", onSubmit },
    h("h1", null, t("signIn")),
    confirming ?? asking,
    !owner?.own &&
      h("button", { class: "button primary large" }, t(owner ? "signIn.confirm" : "learn.next")),
    h(Button, { class: "quiet", href: urls.front }, t("cancel")),
  );
  return h("main", { class: "centred" }, form);
}
