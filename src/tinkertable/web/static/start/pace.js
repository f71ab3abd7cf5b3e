// A table's pace and whether it is rated: the part of the form that chooses them, and their words.

import { t } from "../i18n.js";
import { Segments, Select, Setting, Toggle } from "../ui/controls.js";
import { PushSetting } from "../ui/push-setting.js";
import { h } from "../vendor/preact.js";

/** @import { Summary } from "#server/api" */
/** @import { Pace, Plan } from "./plan.js" */

/** @type {Record<string, Pace | null>} what each kind starts as */
export const PACES = { none: null, minutes: { seconds: 600, increment: 5 }, days: { days: 3 } };

const CHOICES = {
  seconds: [1, 2, 3, 5, 10, 15, 20, 30, 60].map((minutes) => 60 * minutes),
  increment: [0, 2, 3, 5, 10, 15, 30],
  days: [1, 2, 3, 5, 7, 14],
};

/** @type {(part: string, value: number) => string} */
const partText = (part, value) =>
  t(`clock.${part}`, { count: part === "seconds" ? Math.round(value / 6) / 10 : value });

/** @param {{clock: Pace | null, rated: boolean}} table or a plan for one */
export function termsText({ clock, rated }) {
  const parts = /** @type {const} */ (["seconds", "increment", "days"]).map(
    (part) => clock?.[part] && partText(part, clock[part]),
  );
  return [parts.filter(Boolean).join(" "), rated && t("rated")].filter(Boolean).join(" · ");
}

/** @param {{table: Summary}} props for someone who is about to sit down */
export function TableTerms({ table }) {
  return table.clock && h("p", { class: "terms" }, termsText(table));
}

/** @param {{plan: Plan, onChange: (changes: Partial<Plan>) => void}} props */
export function PaceEditor({ plan: { clock, rated, seats }, onChange }) {
  const kind = !clock ? "none" : clock.days ? "days" : "minutes";
  const kinds = Object.keys(PACES).map((value) => ({ value, label: t(`clock.kind.${value}`) }));
  /** @param {string} chosen */
  const setKind = (chosen) => onChange({ clock: PACES[chosen], rated: rated && chosen !== "none" });
  const amounts = Object.entries(CHOICES).map(([part, values]) => {
    if (!clock || !(part in clock)) return null;
    const choices = values.map((value) => ({ value, label: partText(part, value) }));
    return h(Select, {
      label: t(`clock.${part}.label`),
      choices,
      value: clock[/** @type {keyof Pace} */ (part)],
      onChange: (value) => onChange({ clock: { ...clock, [part]: value } }),
    });
  });
  const shared = seats.some(({ who }) => who === "here");
  const toggle = h(Toggle, {
    label: t("rated"),
    checked: rated && !shared,
    disabled: shared,
    onChange: (on) => onChange({ rated: on, clock: clock ?? (on ? PACES.days : null) }),
  });
  const note = shared ? t("rated.shared") : null;
  return h(
    "div",
    { class: "pace-editor" },
    h(Segments, { label: t("clock"), choices: kinds, value: kind, onChange: setKind }),
    clock && h("div", { class: "actions" }, amounts),
    clock && h("small", { class: "soft" }, t("clock.help")),
    h(Setting, { name: t("rated"), help: t("rated.help"), note }, toggle),
    kind === "days" && h(PushSetting, null),
  );
}
