// The part of the new-game form that says who plays, and in which order.

import { number, t } from "../i18n.js";
import { myName, saveMyName } from "../net/player.js";
import { botName } from "../table/names.js";
import { Button, Select, Setting, Toggle } from "../ui/controls.js";
import { useKeepFocus } from "../ui/focus.js";
import { Icon } from "../ui/icons.js";
import { h } from "../vendor/preact.js";
import { NameField } from "./name.js";
import { isLocal, PEOPLE } from "./plan.js";

/** @import { Catalogue, GameInfo, Opponent } from "#server/api" */
/** @import { Plan, PlannedSeat } from "./plan.js" */

/** @param {{game: GameInfo, offered: Catalogue, opponents: Opponent[], plan: Plan, onChange: (changes: Partial<Plan>) => void}} props */
export function SeatEditor({ game, offered, opponents, plan: { seats, shuffle }, onChange }) {
  const seated = seats.some(({ who }) => who === "me");
  const everyone = [
    ...PEOPLE.map((value) => ({ value, label: t(`who.${value}`) })),
    ...offered.bots.map(({ name }) => ({ value: name, label: botName(name) })),
  ];
  /** @type {(index: number, count: number, ...added: PlannedSeat[]) => void} */
  const splice = (index, count, ...added) =>
    onChange({ seats: [...seats.slice(0, index), ...added, ...seats.slice(index + count)] });

  const rows = seats.map((seat, index) => {
    const [{ who }, place] = [seat, { number: index + 1 }];
    /** @param {string} chosen */
    const assign = (chosen) => splice(index, 1, { ...seat, who: chosen });
    // Arrow keys choose each entry that they pass, so no entry may change another seat.
    const choices = everyone.filter(({ value }) => value !== "me" || who === "me" || !seated);
    /** @param {string} name */
    const rename = (name) => {
      if (who === "me") saveMyName(name);
      splice(index, 1, who === "me" ? seat : { ...seat, name });
    };
    const small = { class: "quiet square small" };
    const raise = { disabled: !index, onClick: () => splice(index - 1, 2, seat, seats[index - 1]) };
    const remove = { onClick: () => splice(index, 1) };
    const icon = who === "friend" ? "phone" : isLocal(seat) ? "person" : "bot";
    return h(
      "li",
      null,
      h("span", { class: "avatar" }, shuffle ? h(Icon, { name: icon }) : number(index + 1)),
      h(Select, { label: t("form.seat", place), choices, value: who, onChange: assign }),
      who === "friend" && opponents.length
        ? h(FriendChoice, {
            seat,
            place,
            opponents,
            onChange: (chosen) => splice(index, 1, chosen),
          })
        : h(SeatDetail, { seat, place, rename }),
      h(
        "div",
        { class: "actions" },
        !shuffle && h(Button, { ...small, ...raise, icon: "up" }, t("form.raise", place)),
        game.players.includes(seats.length - 1) &&
          h(Button, { ...small, ...remove, icon: "close" }, t("form.remove", place)),
      ),
    );
  });
  const last = seats[seats.length - 1].who;
  const add = () => splice(seats.length, 0, { who: last === "me" ? offered.default_bot : last });
  const [label, help] = [t("form.shuffle"), t(shuffle ? "form.shuffle.on" : "form.shuffle.off")];
  const toggle = h(Toggle, {
    label,
    checked: shuffle,
    onChange: (on) => onChange({ shuffle: on }),
  });
  return h(
    "div",
    { ref: useKeepFocus(), class: "seat-editor" },
    h("ul", null, rows),
    h("p", { class: "unseated", role: "status" }, !seated && t("form.unseated")),
    game.players.includes(seats.length + 1) &&
      h(Button, { icon: "add", class: "quiet add", onClick: add }, t("form.add")),
    seats.length > 1 && h(Setting, { name: label, help }, toggle),
  );
}

/**
 * A name for someone at this screen, or a line about whoever else it is.
 * @param {{seat: PlannedSeat, place: {number: number}, rename: (name: string) => void}} props
 */
function SeatDetail({ seat, place, rename }) {
  const { who, name = "" } = seat;
  if (!isLocal(seat)) {
    const key = who === "friend" ? "who.friend.help" : `bot.${who}.help`;
    return h("small", null, t.has(key) && t(key));
  }
  const mine = { label: t("name.yours"), placeholder: t("name.yours"), value: myName() };
  const theirs = { label: t("name.of", place), placeholder: t("name.theirs"), value: name };
  return h(NameField, { ...(who === "me" ? mine : theirs), onInput: rename });
}

/**
 * A friend is sent the link, or challenged if they have been played before.
 * @param {{seat: PlannedSeat, place: {number: number}, opponents: Opponent[], onChange: (seat: PlannedSeat) => void}} props
 */
function FriendChoice({ seat, place, opponents, onChange }) {
  const known = opponents.map(({ id, name }) => ({ player: id, name: name || t("name.none") }));
  const choices = [
    { value: undefined, label: t("who.link") },
    ...known.map(({ player, name }) => ({ value: player, label: t("challenge", { name }) })),
  ];
  /** @param {string | undefined} id */
  const choose = (id) => onChange({ who: "friend", ...known.find(({ player }) => player === id) });
  return h(Select, { label: t("name.of", place), choices, value: seat.player, onChange: choose });
}
