// Sets a position of Gizmos up by hand: the rows, and each player's inventor, parts and cards.

import { readGroups, withGroup, withItem } from "../../../analysis/fields.js";
import { CountField } from "../../../entry/counts.js";
import { language } from "../../../i18n.js";
import { Button, Select } from "../../../ui/controls.js";
import { h } from "../../../vendor/preact.js";
import { partIcon } from "../pieces/icons.js";
import { cardName } from "../text/describe.js";

/** @import { Card } from "#server/gizmos" */
/** @import { Fields, Setting } from "../../../entry/types.js" */

const PARTS = [..."RBGYK"];
const LEVELS = [1, 2, 3];
const ROW_LENGTH = 3;
const GAP = ".";

/** @param {{fields: Fields, setting: Setting, onChange: (changes: Fields) => void}} props */
export function Editor({ fields, setting: { components, names, t }, onChange }) {
  /** @type {Card[]} */
  const cards = Object.values(components.cards);
  const rows = readGroups(fields.rows, LEVELS.length);
  const [inventors, parts, machines, hands] = ["inventors", "parts", "machines", "hands"].map(
    (name) => readGroups(fields[name], names.length),
  );
  const used = new Set([rows, inventors, machines, hands].flat(2));

  /** @type {(fits: (card: Card) => boolean, own?: string) => {value: string, label: string}[]} */
  const spare = (fits, own) =>
    cards
      .filter((card) => fits(card) && (card.id === own || !used.has(card.id)))
      .map((card) => ({ value: card.id, label: cardName(card) }))
      .sort((one, other) => one.label.localeCompare(other.label, language));

  const market = LEVELS.map((level, at) => {
    const places = Array.from({ length: ROW_LENGTH }, (_, place) => {
      const value = rows[at][place] ?? GAP;
      const choices = [
        ...spare((card) => card.level === level, value),
        { value: GAP, label: t("editor.gap") },
      ];
      /** @param {string} id */
      const choose = (id) =>
        onChange({ rows: withGroup(rows, at, withItem(rows[at], place, id, ROW_LENGTH, GAP)) });
      const label = t("editor.place", { level, number: place + 1 });
      return h(Select, { label, choices, value, onChange: choose });
    });
    const legend = h("legend", null, t("editor.row", { level }));
    return h("fieldset", null, legend, h("div", { class: "gz-editor-row" }, places));
  });

  /** @type {(name: "machines" | "hands", groups: string[][], seat: number) => import("../../../vendor/preact.js").ComponentChildren} */
  const pile = (name, groups, seat) => {
    /** @param {string[]} ids */
    const set = (ids) => onChange({ [name]: withGroup(groups, seat, ids) });
    const chips = groups[seat].map((id) => {
      const card = cardName(components.cards[id]);
      const onClick = () => set(groups[seat].filter((other) => other !== id));
      const chip = { key: id, class: "small", "aria-label": t("editor.remove", { card }), onClick };
      return h(Button, { ...chip, icon: "close" }, card);
    });
    const label = t(`editor.${name}`);
    const choices = [{ value: "", label }, ...spare((card) => card.level !== null)];
    const add = (/** @type {string} */ id) => id && set([...groups[seat], id]);
    const select = { key: groups[seat].length, label, choices, value: "", onChange: add };
    return h("div", { class: "actions", "data-pile": name }, h(Select, select), chips);
  };

  const players = names.map((name, seat) => {
    const [inventor] = inventors[seat];
    const seated = h(Select, {
      label: t("editor.inventor"),
      choices: spare((card) => card.level === null, inventor),
      value: inventor,
      onChange: (id) => onChange({ inventors: withGroup(inventors, seat, [id]) }),
    });
    const counts = PARTS.map((colour, at) =>
      h(CountField, {
        label: t(`colour.${colour}`),
        icon: partIcon(colour),
        value: parts[seat][at],
        onChange: (value) =>
          onChange({
            parts: withGroup(parts, seat, withItem(parts[seat], at, value, PARTS.length, "0")),
          }),
      }),
    );
    return h(
      "fieldset",
      null,
      h("legend", null, h("bdi", null, name)),
      seated,
      h("div", { class: "counts", dir: "ltr" }, counts),
      pile("machines", machines, seat),
      pile("hands", hands, seat),
    );
  });
  return h("div", { class: "gizmos gz-editor" }, market, players);
}
