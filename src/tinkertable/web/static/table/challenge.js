// What someone who has been challenged sees in place of the table, until they answer.

import { Cover } from "../games.js";
import { list, t } from "../i18n.js";
import { post } from "../net/api.js";
import { TableTerms } from "../start/pace.js";
import { useTitle } from "../ui/alerts.js";
import { Button } from "../ui/controls.js";
import { PushSetting } from "../ui/push-setting.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { namesOf } from "./names.js";
import { isUnclaimed } from "./seats.js";

/** @import { Summary } from "#server/api" */
/** @import { Listing } from "../games.js" */

/** @param {{game: Listing, table: Summary}} props */
export function ChallengePage({ game, table }) {
  useTitle(game.title, t("challenge.waiting"));
  /** @param {boolean} accept */
  const answer = async (accept) => {
    await post(`/app/tables/${table.id}/challenge-answers`, { accept });
    if (accept) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.replace(urls.front);
  };
  const names = list(namesOf(table.seats).filter((_, at) => !isUnclaimed(table.seats[at])));
  const card = h(
    "div",
    { class: "card" },
    h("h1", null, t("challenge.title", { game: game.title })),
    h("p", { class: "soft" }, t("join.players", { names })),
    h(TableTerms, { table }),
    h(Button, { class: "primary large", onClick: () => answer(true) }, t("challenge.accept")),
    h(Button, { class: "quiet", onClick: () => answer(false) }, t("challenge.decline")),
    table.clock?.days && h(PushSetting, null),
  );
  const cover = h(Cover, { game, class: "cover" });
  return h("main", { class: "centred" }, h("div", { class: "panel game-card" }, cover, card));
}
