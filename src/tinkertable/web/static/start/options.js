// The part of the new-game form for the rules: presets up front, and every option one step away.

import { hostFor } from "../games.js";
import { number, t } from "../i18n.js";
import { Button, Segments, Select, Setting, Toggle } from "../ui/controls.js";
import { useKeepFocus } from "../ui/focus.js";
import { Icon } from "../ui/icons.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";
import { presetOf } from "./plan.js";

/** @import { OptionInfo } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { Options } from "../types.js" */

/** @param {{game: Game, options: Options, players: number, onChange: (changes: Options) => void}} props */
export function OptionEditor({ game, options, players, onChange }) {
  const { presets, optionNote } = game.module;
  // A game's own control may keep state, which a preset or a reset must clear.
  const [resets, setResets] = useState(0);
  /** @param {Options} values */
  const reset = (values) => {
    setResets(resets + 1);
    onChange(values);
  };
  const preset = presetOf(presets, options);
  const choices = presets.map(({ key, options: value }) => ({
    value,
    label: game.t(`preset.${key}`),
    help: game.t(`preset.${key}.help`),
  }));
  const first = Object.fromEntries(game.options.map(({ name, values }) => [name, values[0]]));
  const defaults = { ...first, ...preset?.options };
  const count = game.options.filter(({ name }) => options[name] !== defaults[name]).length;
  const rows = game.options.map((option) => {
    const [key, value] = [`option.${option.name}`, options[option.name]];
    const note = optionNote?.(option.name, value, players, game.t);
    const control = h(OptionControl, { key: resets, game, option, value, onChange });
    return h(Setting, { name: game.t(key), help: game.t(`${key}.help`), note }, control);
  });
  const offers = h(Segments, {
    label: t("form.rules"),
    choices,
    value: preset?.options,
    onChange: reset,
  });
  const changed = h("small", null, count > 0 && t("form.changed", { count }));
  const undo = h(Button, { class: "small", onClick: () => reset(defaults) }, t("form.reset"));
  return h(
    "div",
    { ref: useKeepFocus() },
    presets.length > 1 && h("div", { class: "presets" }, offers),
    h(
      "details",
      { class: "more" },
      h("summary", null, h("b", null, t("form.options")), changed, h(Icon, { name: "down" })),
      h("div", null, rows, count > 0 && undo),
    ),
  );
}

/** @param {{game: Game, option: OptionInfo, value: unknown, onChange: (changes: Options) => void}} props */
function OptionControl({ game, option: { name, kind, values }, value, onChange }) {
  const label = game.t(`option.${name}`);
  /** @type {(chosen: unknown, others?: Options) => void} */
  const choose = (chosen, others) => onChange({ [name]: chosen, ...others });
  const own = game.module.optionControl?.(name, value, choose, hostFor(game));
  if (own) return own;
  if (kind === "switch") return h(Toggle, { label, checked: value === true, onChange: choose });
  const choices =
    kind === "number"
      ? [...values].sort((a, b) => a - b).map((each) => ({ value: each, label: number(each) }))
      : values.map((each) => ({ value: each, label: game.t(`option.${name}.${each}`) }));
  return h(Select, { label, choices, value, onChange: choose });
}
