// The menu of a live table: everything that has no button of its own in the bar.

import { t } from "../i18n.js";
import { ownerToken } from "../net/tokens.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { openSettings } from "../ui/settings.js";
import { isMuted, setMuted } from "../ui/sound.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { deleteTable, downloadRecord, leaveSeat } from "./actions.js";
import { openPage } from "./game-pages.js";
import { localSeats } from "./seats.js";

/** @import { State } from "../net/types.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { BoardDriver } from "./board-driver.js" */

/** @param {{board: BoardDriver, state: State, openPlayers: () => void, close: () => void}} props */
export function Menu({ board: { game, frame }, state, openPlayers, close }) {
  const { id, over } = state.table;
  const [seated, muted] = [localSeats(state), isMuted()];

  /** @type {(label: string, icon: IconName, action: string | (() => unknown), style?: string) => unknown} */
  const item = (label, icon, action, style = "quiet") => {
    if (typeof action === "string") return h(Button, { icon, class: style, href: action }, label);
    const onClick = () => {
      close();
      return action();
    };
    return h(Button, { icon, class: style, onClick }, label);
  };
  const pages = Object.entries(game.module.pages ?? {}).map(([key, page]) => {
    const title = game.t(`page.${key}`);
    return frame && item(title, "page", () => openPage(game, title, page, frame));
  });
  const remove = async () => (await deleteTable(id)) && location.replace(urls.front);
  const leave = () => leaveSeat(state, seated[0]);
  const groups = [
    [
      item(t("people.menu"), "people", openPlayers),
      state.log.length > 0 && item(t("replay"), "play", urls.replay(id)),
      over && item(t("review"), "graph", urls.review(id)),
      over && item(t("download"), "download", () => downloadRecord(id)),
      pages,
      item(t("learn.menu"), "learn", urls.learn(game.name)),
    ],
    [
      item(t(muted ? "unmute" : "mute"), muted ? "sound" : "muted", () => setMuted(!muted)),
      item(t("settings"), "settings", openSettings),
    ],
    [
      item(t("home"), "home", urls.front),
      !over && seated.length === 1 && item(t("seat.leave"), "bot", leave),
      ownerToken(id) && item(t("delete.menu"), "trash", remove, "quiet danger"),
    ],
  ];
  const content = groups.map((group) => h("div", { class: "menu-group" }, group));
  return h(Dialog, { title: t("menu"), class: "menu", close }, content);
}
