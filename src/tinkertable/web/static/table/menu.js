// The menu of a live table: everything that has no button of its own in the bar.

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { ownerToken } from "../net/tokens.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { openSettings } from "../ui/settings.js";
import { isMuted, setMuted } from "../ui/sound.js";
import { urls } from "../urls.js";
import { deleteTable, downloadRecord, localSeats } from "./actions.js";
import { openPage } from "./game-pages.js";
import { leave } from "./players.js";

/** @import { State } from "../net/types.js" */
/** @import { Icon } from "../ui/icons.js" */
/** @import { People } from "./players.js" */
/** @import { Layout } from "./layout.js" */

/**
 * @param {Layout} layout
 * @param {State} state
 * @param {People} people
 */
export function openMenu({ game, frame }, state, people) {
  const { id, over } = state.table;
  const seated = localSeats(state);

  /** @type {(label: string, icon: Icon, action: string | (() => unknown), look?: string) => Node} */
  const item = (label, icon, action, look = "") => {
    const extras = { icon, look: `quiet ${look}` };
    if (typeof action === "string") return button(label, action, extras);
    const closeAndAct = () => {
      close();
      return action();
    };
    return button(label, closeAndAct, extras);
  };
  const remove = async () => (await deleteTable(id)) && location.replace(urls.front);
  const muted = isMuted();
  const groups = [
    [
      item(t("people.menu"), "people", () => people.open()),
      state.log.length > 0 && item(t("replay"), "play", urls.replay(id)),
      over && item(t("review"), "graph", urls.review(id)),
      over && item(t("download"), "download", () => downloadRecord(id)),
      ...Object.keys(game.module.pages ?? {}).map(
        (key) => frame && item(game.t(`page.${key}`), "page", () => openPage(game, key, frame)),
      ),
      item(t("learn.menu"), "learn", urls.learn(game.name)),
    ],
    [
      item(t(muted ? "unmute" : "mute"), muted ? "sound" : "muted", () => setMuted(!muted)),
      item(t("settings"), "settings", openSettings),
    ],
    [
      item(t("home"), "home", urls.front),
      !over && seated.length === 1 && item(t("seat.leave"), "bot", () => leave(state, seated[0])),
      !!ownerToken(id) && item(t("delete.menu"), "trash", remove, "danger"),
    ],
  ];
  const content = groups.map((group) => el("div", { class: "menu-group" }, group));
  const { close } = openDialog(t("menu"), content, { look: "menu" });
}
