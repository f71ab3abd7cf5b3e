// The screen that an invitation opens: who is playing, and a name to sit down with.

import { el, fill } from "../dom.js";
import { cover, loadListing } from "../games.js";
import { list, t } from "../i18n.js";
import { catalogue, post } from "../net/api.js";
import { AppError } from "../net/errors.js";
import { tokensOf } from "../net/tokens.js";
import { myName, nameField, rememberName } from "../start/name.js";
import { claimSeat } from "../table/actions.js";
import { isFree } from "../table/banners.js";
import { namesOf } from "../table/names.js";
import { setTitle } from "../ui/alerts.js";
import { button, oneAtATime } from "../ui/controls.js";
import { openSettings } from "../ui/settings.js";
import { urls } from "../urls.js";

/** @import { Summary } from "../net/types.js" */
/** @import { Screen } from "../routes.js" */

/** @type {Screen} */
export async function show(root, [id, invite, seatText], signal) {
  const asked = post("/app/summaries", { tables: [{ id, tokens: tokensOf(id).tokens }] });
  /** @type {[Summary[], unknown]} */
  const [[table]] = await Promise.all([asked, catalogue()]);
  if (!table) throw new AppError("no_table");
  const game = await loadListing(table.game);
  if (signal.aborted) return;

  // Replacing the address keeps the invitation out of the browser's history.
  const enter = () => location.replace(urls.table(id));
  const seat = seatText === undefined ? null : Number(seatText);
  if (table.held?.some((held) => held !== null && (seat === null || held === seat))) return enter();

  const names = namesOf(table.seats);
  const moving = seat !== null && table.seats[seat]?.claimed;
  const full = seat === null && !table.seats.some(isFree);
  const field = nameField(t("name.yours"), myName());
  const join = async () => {
    const name = moving ? "" : field.value.trim();
    if (name) rememberName(name);
    await claimSeat(id, { invite, name });
    enter();
  };
  const company = list(names.filter((_, index) => !isFree(table.seats[index])));
  const text = moving
    ? t("join.move", { name: names[seat] })
    : full
      ? t("join.full")
      : company && t("join.players", { names: company });
  const form = el(
    "form",
    { class: "card", onsubmit: oneAtATime(join) },
    el("h1", null, t("join.title", { game: game.title })),
    el("p", { class: "soft" }, text),
    !moving && !full && el("label", { class: "labelled" }, t("name.yours"), field),
    !full && el("button", { class: "button primary large" }, t(moving ? "join.take" : "join")),
    el(
      "div",
      { class: "actions" },
      button(t("join.watch"), enter, { icon: "eye", look: full ? "primary" : "quiet" }),
      button(t("settings.language"), openSettings, { icon: "globe", look: "quiet" }),
    ),
  );
  setTitle(game.title);
  const card = el("div", { class: "panel game-card" }, cover(game, "cover"), form);
  fill(root, el("main", { class: "centred" }, card));
}
