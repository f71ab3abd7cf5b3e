// The part of the new-game form that says who plays, and in which order.

import { el, fill, set } from "../dom.js";
import { number, t } from "../i18n.js";
import { botName } from "../table/names.js";
import { button, keepingFocus, select, setting, toggle } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { myName, nameField, rememberName } from "./name.js";
import { PEOPLE } from "./plan.js";

/** @import { Catalogue, GameInfo } from "../net/types.js" */
/** @import { PlannedSeat, Plan } from "./plan.js" */

/**
 * @param {GameInfo} game
 * @param {Catalogue} catalogue
 * @param {Plan} plan changed in place
 * @param {() => void} onChange
 */
export function seatsEditor(game, { bots, default_bot }, plan, onChange) {
  const { chairs } = plan;
  const root = el("div", { class: "seat-editor" });
  const choices = [
    ...PEOPLE.map((value) => ({ value, label: t(`who.${value}`) })),
    ...bots.map(({ name }) => ({ value: name, label: botName(name) })),
  ];

  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    keepingFocus(root, draw);
    onChange();
  }

  /**
   * @param {PlannedSeat} chair
   * @param {string} who
   */
  function seat(chair, who) {
    const me = chairs.find((other) => other.who === "me");
    if (who === "me" && me) Object.assign(me, chair);
    chair.who = who;
  }

  /**
   * @param {PlannedSeat} chair
   * @param {number} index
   */
  function row(chair, index) {
    const place = { number: index + 1 };
    const raise = () => change(() => chairs.splice(index - 1, 2, chair, chairs[index - 1]));
    const remove = () => change(() => chairs.splice(index, 1));
    const look = "quiet square small";
    const picture =
      chair.who === "friend" ? "phone" : PEOPLE.includes(chair.who) ? "person" : "bot";
    return el(
      "li",
      null,
      el("span", { class: "avatar" }, plan.shuffle ? icon(picture) : number(index + 1)),
      select(t("form.seat", place), choices, chair.who, (who) => change(() => seat(chair, who))),
      detail(chair, place),
      el(
        "div",
        { class: "actions" },
        !plan.shuffle &&
          button(t("form.raise", place), raise, { icon: "up", look, disabled: index === 0 }),
        game.players.includes(chairs.length - 1) &&
          button(t("form.remove", place), remove, { icon: "close", look }),
      ),
    );
  }

  function draw() {
    const last = chairs[chairs.length - 1].who;
    const add = () => change(() => chairs.push({ who: last === "me" ? default_bot : last }));
    const shuffle = toggle(t("form.shuffle"), plan.shuffle, (on) =>
      change(() => Object.assign(plan, { shuffle: on })),
    );
    fill(
      root,
      el("ul", null, chairs.map(row)),
      game.players.includes(chairs.length + 1) &&
        button(t("form.add"), add, { icon: "add", look: "quiet add" }),
      chairs.length > 1 &&
        setting(
          t("form.shuffle"),
          t(plan.shuffle ? "form.shuffle.on" : "form.shuffle.off"),
          shuffle,
        ),
    );
  }

  draw();
  return root;
}

/**
 * A name for someone at this screen, or a line about whoever else it is.
 * @param {PlannedSeat} chair
 * @param {{number: number}} place
 */
function detail(chair, place) {
  const { who } = chair;
  if (who !== "me" && who !== "here") {
    const key = who === "friend" ? "who.friend.help" : `bot.${who}.help`;
    return el("small", null, t.has(key) && t(key));
  }
  const label = who === "me" ? t("name.yours") : t("name.of", place);
  const field = nameField(label, who === "me" ? myName() : (chair.name ?? ""));
  return set(field, {
    placeholder: t(who === "me" ? "name.yours" : "name.theirs"),
    oninput() {
      if (who === "me") rememberName(field.value);
      else chair.name = field.value;
    },
  });
}
