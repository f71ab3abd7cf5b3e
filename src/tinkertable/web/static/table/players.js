// The dialog of who is at the table: inviting, moving a seat, and the spectators' link.

import { el, fill } from "../dom.js";
import { t } from "../i18n.js";
import { ownerToken, tokensOf } from "../net/tokens.js";
import { button, keepingFocus } from "../ui/controls.js";
import { askToConfirm, openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { urls } from "../urls.js";
import { issueLink, localSeats, postAsSeat } from "./actions.js";
import { isFree, proposeBot } from "./banners.js";
import { namesOf } from "./names.js";
import { sharePanel } from "./share.js";

/** @import { Seat, State } from "../net/types.js" */

export class People {
  #seats = el("ul", { class: "seats" });
  #inviting = false;
  /** @type {(() => void) | null} closes the invitation, once it has done its work */
  #closeInvitation = null;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {State} state */
  update(state) {
    this.state = state;
    if (this.#seats.isConnected) keepingFocus(this.#seats, () => this.#drawSeats());
    if (!state.table.seats.some(isFree)) this.#closeInvitation?.();
  }

  open() {
    const watch = () => openLink(t("watch.link"), t("watch.text"), urls.table(this.state.table.id));
    const invite = () => {
      close();
      return this.invite();
    };
    const links = [
      this.mayInvite && button(t("invite"), invite, { icon: "link", look: "primary" }),
      button(t("watch.link"), watch, { icon: "eye" }),
    ];
    const content = [this.#newList(false), el("div", { class: "actions" }, links)];
    const { close } = openDialog(t("people"), content);
  }

  get mayInvite() {
    const { id, seats } = this.state.table;
    return Boolean(tokensOf(id).invite) && seats.some(isFree);
  }

  async invite() {
    const { id } = this.state.table;
    const { invite } = tokensOf(id);
    if (!invite) return this.open();
    const panel = await sharePanel(urls.join(id, invite));
    if (!this.mayInvite || location.hash !== urls.table(id)) return;
    const invitation = el("div", { class: "invitation" }, el("p", null, t("invite.text")), panel);
    const content = [invitation, this.#newList(true)];
    this.#closeInvitation = openDialog(t("invite.title"), content, { look: "inviting" }).close;
  }

  /** @param {boolean} inviting whether to offer actions for the free seats only */
  #newList(inviting) {
    this.#inviting = inviting;
    this.#seats = el("ul", { class: "seats" });
    this.#drawSeats();
    return this.#seats;
  }

  #drawSeats() {
    const { table, tokens } = this.state;
    const names = namesOf(table.seats);
    const rows = table.seats.map((seat, index) =>
      el(
        "li",
        null,
        avatar(seat),
        el(
          "div",
          null,
          el("bdi", null, isFree(seat) ? t("seat.free") : names[index]),
          el("small", null, t(`presence.${presence(seat, tokens.has(index))}`)),
        ),
        el("div", { class: "actions" }, this.#actions(index, names[index])),
      ),
    );
    fill(this.#seats, rows);
  }

  /**
   * @param {number} index
   * @param {string} name
   */
  #actions(index, name) {
    const { state } = this;
    const { id, seats, over } = state.table;
    const [seat, mine] = [seats[index], state.tokens.has(index)];
    if (!seat.person || (this.#inviting && !isFree(seat))) return [];
    /** @type {(key: string, action: () => unknown) => HTMLElement} */
    const small = (key, action) =>
      button(t(key), action, { look: "small", "data-focus": `${key}${index}` });
    const linkable = mine || (ownerToken(id) && !(isFree(seat) && tokensOf(id).invite));
    const seated = localSeats(state);
    return [
      linkable && small(mine ? "seat.move" : "seat.link", () => this.#moveSeat(index, name)),
      !over && seated.includes(index) && small("seat.leave", () => leave(state, index)),
      !over &&
        isFree(seat) &&
        seated.length > 0 &&
        small("seat.replace", () => this.#replace(index)),
    ];
  }

  /** @param {number} seat */
  async #replace(seat) {
    const { proposal } = await proposeBot(this.state, seat);
    if (proposal) this.#seats.closest("dialog")?.close();
  }

  /**
   * @param {number} seat
   * @param {string} name
   */
  async #moveSeat(seat, name) {
    const { table, tokens } = this.state;
    const invite = await issueLink(table.id, seat, tokens.get(seat));
    const title = t("seat.link.title", { name });
    await openLink(title, t("seat.link.text"), urls.seat(table.id, invite, seat));
  }
}

/** @param {Seat} seat */
function avatar(seat) {
  const look = ["avatar", seat.bot ? "bot" : isFree(seat) ? "free" : seat.present && "present"];
  return el("span", { class: look }, icon(seat.bot ? "bot" : "person"));
}

/**
 * @param {State} state
 * @param {number} seat
 */
export async function leave(state, seat) {
  if (!(await askToConfirm(t("leave.title"), t("leave.text"), t("seat.leave")))) return;
  await postAsSeat(state, seat, "leave");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {Seat} seat
 * @param {boolean} mine
 */
function presence(seat, mine) {
  if (seat.bot) return seat.person ? "standIn" : "bot";
  if (!seat.claimed) return "free";
  if (mine) return "mine";
  return seat.present ? "here" : "away";
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} fragment
 */
async function openLink(title, text, fragment) {
  const content = el(
    "div",
    { class: "invitation" },
    el("p", null, text),
    await sharePanel(fragment),
  );
  openDialog(title, content, { look: "narrow" });
}
