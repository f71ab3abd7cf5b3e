// The page that an invitation opens: who is playing, and a name to take a seat with.

import { Cover, loadListing } from "../games.js";
import { list, t } from "../i18n.js";
import { catalogue } from "../net/api.js";
import { claimSeat, tokenForInvite } from "../net/claims.js";
import { ensurePlayer, loadPlayer, myName, saveMyName } from "../net/player.js";
import { dropTokens, saveTokens, storedTokens } from "../net/tokens.js";
import { NameField } from "../start/name.js";
import { TableTerms } from "../start/pace.js";
import { fetchSummary } from "../table/actions.js";
import { namesOf } from "../table/names.js";
import { heldSeats, isUnclaimed } from "../table/seats.js";
import { useTitle } from "../ui/alerts.js";
import { Button, useAction } from "../ui/controls.js";
import { PushSetting } from "../ui/push-setting.js";
import { openSettings } from "../ui/settings.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";

/** @import { Summary } from "#server/api" */
/** @import { Listing } from "../games.js" */

/** @type {import("./types.js").PageLoader} */
export async function load([id, invite, seatText, tableInvite], { signal }) {
  await Promise.all([loadPlayer(), catalogue()]);
  const table = await fetchSummary(id, invite);
  const ended = storedTokens(id).tokens.filter((_, index) => table.held?.[index] === null);
  dropTokens(id, ended);
  const game = await loadListing(table.game);
  const seat = seatText === undefined ? null : Number(seatText);
  // Replacing the address keeps the invitation out of the browser's history.
  const enter = () => location.replace(urls.table(id));
  const seated = heldSeats(table).some((held) => seat === null || held === seat);
  if (seated && !signal.aborted) enter();
  if (seated) return null;
  const token = tokenForInvite(invite);
  /** @param {string} name */
  const sit = async (name) => {
    if (tableInvite) saveTokens(id, { invite: tableInvite });
    await ensurePlayer();
    await claimSeat(id, { invite, name, token });
    enter();
  };
  return h(JoinPage, { game, table, seat, sit, enter });
}

/** @param {{game: Listing, table: Summary, seat: number | null, sit: (name: string) => Promise<void>, enter: () => void}} props */
function JoinPage({ game, table, seat, sit, enter }) {
  useTitle(game.title);
  const [value, onInput] = useState(myName);
  const names = namesOf(table.seats);
  const moving = seat !== null && table.seats[seat]?.claimed;
  const full = seat === null && !table.seats.some(isUnclaimed);
  const closed = full || !table.invited;
  const [onSubmit] = useAction(() => {
    const name = moving ? "" : value.trim();
    if (name) saveMyName(name);
    return sit(name);
  });
  const players = list(names.filter((_, index) => !isUnclaimed(table.seats[index])));
  const welcome = moving
    ? t("join.move", { name: names[seat] })
    : players && t("join.players", { names: players });
  const text = closed ? t(table.invited ? "join.full" : "join.used") : welcome;
  const field = h(NameField, { label: t("name.yours"), value, onInput });
  const form = h(
    "form",
    { class: "card", onSubmit },
    h("h1", null, t("join.title", { game: game.title })),
    h("p", { class: "soft" }, text),
    !closed && h(TableTerms, { table }),
    !moving && !closed && h("label", { class: "labelled" }, t("name.yours"), field),
    !closed && h("button", { class: "button primary large" }, t(moving ? "join.take" : "join")),
    h(
      "div",
      { class: "actions" },
      h(
        Button,
        { icon: "eye", class: closed ? "primary" : "quiet", onClick: enter },
        t("join.watch"),
      ),
      h(Button, { icon: "globe", class: "quiet", onClick: openSettings }, t("settings.language")),
    ),
    !closed && table.clock?.days && h(PushSetting, null),
  );
  const card = h("div", { class: "panel game-card" }, h(Cover, { game, class: "cover" }), form);
  return h("main", { class: "centred" }, card);
}
