// The menu of a live table: everything that has no button of its own in the bar.

import { t } from "../i18n.js";
import { ActionMenu } from "../ui/menu.js";
import { openSettings } from "../ui/settings.js";
import { isMuted, setMuted } from "../ui/sound.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { canDelete, deleteTable, downloadRecord, endGame, leaveSeat } from "./actions.js";
import { openPage } from "./game-pages.js";
import { localSeats, seatsInGame } from "./seats.js";

/** @import { State } from "../net/types.js" */
/** @import { Item } from "../ui/menu.js" */
/** @import { BoardDriver } from "./board-driver.js" */

/** @param {{board: BoardDriver, state: State, openPlayers: () => void, openChat?: () => void, close: () => void}} props */
export function Menu({ board: { game, frame }, state, openPlayers, openChat, close }) {
  const { id, over, rated, to_move } = state.table;
  const [seated, muted] = [localSeats(state), isMuted()];

  const pages = Object.entries(game.module.pages ?? {}).map(([key, page]) => {
    const title = game.t(`page.${key}`);
    return frame && /** @type {Item} */ ([title, "page", () => openPage(game, title, page, frame)]);
  });
  const remove = async () => (await deleteTable(id)) && location.replace(urls.front);
  const leave = () => leaveSeat(state, seated[0]);
  const playing = over ? [] : seatsInGame(state);
  const own = playing.find((seat) => seat === to_move) ?? playing.at(0);
  const ending = state.canAbort ? "abort" : "resign";
  /** @type {(Item | false | null | undefined)[][]} */
  const groups = [
    [
      openChat && [t("chat"), "chat", openChat],
      [t("people.menu"), "people", openPlayers],
      state.log.length > 0 && [t("replay"), "play", urls.replay(id)],
      over && [t("review"), "graph", urls.review(id)],
      over && [t("download"), "download", () => downloadRecord(id)],
      ...pages,
      [t("learn.menu"), "learn", urls.learn(game.name)],
    ],
    [
      [t(muted ? "unmute" : "mute"), muted ? "sound" : "muted", () => setMuted(!muted)],
      [t("settings"), "settings", openSettings],
    ],
    [
      [t("home"), "home", urls.front],
      !over && !rated && seated.length === 1 && [t("seat.leave"), "bot", leave],
      own !== undefined && [t(ending), "flag", () => endGame(state, own, ending)],
      canDelete(state.table) && [t("delete.menu"), "trash", remove, "quiet danger"],
    ],
  ];
  return h(ActionMenu, { groups, close });
}
