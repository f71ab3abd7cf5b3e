// The dialogs of who is at the table: inviting, moving a seat, and the spectators' link.

import { t } from "../i18n.js";
import { ownerToken, tokensOf } from "../net/tokens.js";
import { classes } from "../ui/classes.js";
import { Button } from "../ui/controls.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { useKeepFocus } from "../ui/focus.js";
import { Icon } from "../ui/icons.js";
import { useStore } from "../ui/store.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect } from "../vendor/preact-hooks.js";
import { issueLink, leaveSeat, proposeBot } from "./actions.js";
import { namesOf } from "./names.js";
import { RenameDialog } from "./rename.js";
import { isFree, isUnclaimed, localSeats } from "./seats.js";
import { loadLink, openLink, SharePanel } from "./share.js";

/** @import { Seat } from "#server/api" */
/** @import { State } from "../net/types.js" */
/** @import { TableStore } from "./controller.js" */
/** @import { Link } from "./share.js" */

/** @param {State} state */
export function canInvite({ table }) {
  return Boolean(tokensOf(table.id).invite) && table.seats.some(isUnclaimed);
}

/** @param {TableStore} store */
export function openPlayers(store) {
  openDialog(PlayersDialog, { store });
}

/** @param {TableStore} store */
export async function openInvitation(store) {
  const { id } = store.state.latest.table;
  const { invite } = tokensOf(id);
  if (!invite) return openPlayers(store);
  const link = await loadLink(urls.join(id, invite));
  if (!canInvite(store.state.latest) || location.hash !== urls.table(id)) return;
  openDialog(InvitationDialog, { store, link });
}

/** @param {{store: TableStore, close: () => void}} props */
function PlayersDialog({ store, close }) {
  const state = useStore(store).latest;
  const watch = () => openLink(t("watch.link"), t("watch.text"), urls.table(state.table.id));
  const invite = () => {
    close();
    return openInvitation(store);
  };
  const links = [
    canInvite(state) && h(Button, { icon: "link", class: "primary", onClick: invite }, t("invite")),
    h(Button, { icon: "eye", onClick: watch }, t("watch.link")),
  ];
  const content = [h(SeatList, { state, close }), h("div", { class: "actions" }, links)];
  return h(Dialog, { title: t("people"), close }, content);
}

/** @param {{store: TableStore, link: Link, close: () => void}} props */
function InvitationDialog({ store, link, close }) {
  const state = useStore(store).latest;
  useLayoutEffect(() => {
    if (!state.table.seats.some(isUnclaimed)) close();
  });
  return h(
    Dialog,
    { title: t("invite.title"), class: "inviting", close },
    h(SharePanel, { text: t("invite.text"), link }),
    h(SeatList, { state, close, inviting: true }),
  );
}

/**
 * While `inviting`, only the free seats have actions.
 * @param {{state: State, inviting?: boolean, close: () => void}} props
 */
function SeatList({ state, inviting, close }) {
  const [{ id, seats, over, rated }, seated] = [state.table, localSeats(state)];
  const rows = namesOf(seats).map((name, index) => {
    const [seat, mine, free] = [seats[index], state.tokens.has(index), isFree(seats[index])];
    const move = async () => {
      const link = await issueLink(id, index, state.tokens.get(index));
      // Whoever can invite here can do so on their next device.
      const invite = mine && canInvite(state) ? tokensOf(id).invite : undefined;
      const url = urls.seat(id, link, index, invite);
      await openLink(t("seat.link.title", { name }), t("seat.link.text"), url);
    };
    const replace = async () => {
      const table = await proposeBot(state, index);
      if (table?.proposal || (inviting && table?.seats.some(isFree) === false)) close();
    };
    /** @type {(key: string, onClick: () => unknown) => unknown} */
    const action = (key, onClick) => h(Button, { key, class: "small", onClick }, t(key));
    const linkable =
      !(rated && seat.claimed) &&
      (mine || (ownerToken(id) && !(isUnclaimed(seat) && tokensOf(id).invite)));
    const actions = [
      mine && action("name.change", () => openDialog(RenameDialog, { state, seat: index })),
      linkable && action(mine ? "seat.move" : "seat.link", move),
      !over &&
        !rated &&
        seated.includes(index) &&
        action("seat.leave", () => leaveSeat(state, index)),
      !over && !rated && free && seated.length > 0 && action("seat.replace", replace),
    ];
    const avatar = classes("avatar", seat.bot ? "bot" : free ? "free" : seat.present && "present");
    const status = h("small", null, t(`presence.${presence(seat, mine)}`));
    return h(
      "li",
      null,
      h("span", { class: avatar }, h(Icon, { name: seat.bot ? "bot" : "person" })),
      h("div", null, h("bdi", null, free && !seat.challenged ? t("seat.free") : name), status),
      h("div", { class: "actions" }, seat.person && (free || !inviting) && actions),
    );
  });
  return h("ul", { ref: useKeepFocus(), class: "seats" }, rows);
}

/**
 * @param {Seat} seat
 * @param {boolean} mine
 */
function presence(seat, mine) {
  if (seat.bot) return seat.person ? "standIn" : "bot";
  if (!seat.claimed) return seat.challenged ? "challenged" : "free";
  if (mine) return "mine";
  return seat.present ? "here" : "away";
}
