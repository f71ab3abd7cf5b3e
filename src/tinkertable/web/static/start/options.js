// The part of the new-game form for the rules: presets up front, and every option one step away.

import { el, fill } from "../dom.js";
import { hostFor } from "../games.js";
import { number, t } from "../i18n.js";
import { button, keepingFocus, segments, select, setting, toggle } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import { Game } from "../games.js" */
/** @import { OptionInfo } from "../net/types.js" */
/** @import { Options } from "../types.js" */
/** @import { Plan } from "./plan.js" */

/**
 * @param {Game} game
 * @param {Plan} plan changed in place
 */
export function optionsEditor(game, plan) {
  const { presets, optionNote, optionControl } = game.module;
  const [front, rows, changes] = [el("div", { class: "presets" }), el("div"), el("small")];
  const summary = el("summary", null, el("b", null, t("form.options")), changes, icon("down"));
  const details = el("details", { class: "more" }, summary, rows);
  const element = el("div", null, presets.length > 1 && front, details);
  /** @type {Map<string, HTMLElement | null>} the game's own controls, which keep their own state */
  const own = new Map();
  const defaults = Object.fromEntries(game.options.map(({ name, values }) => [name, values[0]]));

  /** @param {Options} values */
  function change(values) {
    Object.assign(plan.options, values);
    refresh();
  }

  /** @param {Options} values */
  function replace(values) {
    own.clear();
    change(values);
  }

  /** A preset is known by the options in which the presets differ. */
  function currentPreset() {
    /** @type {(name: string, value: unknown) => boolean} */
    const shared = (name, value) => presets.every(({ options }) => options[name] === value);
    return presets.find(({ options }) =>
      Object.entries(options).every(
        ([name, value]) => plan.options[name] === value || shared(name, value),
      ),
    );
  }

  /** @param {OptionInfo} option */
  function control({ name, kind, values }) {
    const [label, value] = [game.t(`option.${name}`), plan.options[name]];
    /** @type {(chosen: unknown, others?: Options) => void} */
    const onChange = (chosen, others) => change({ [name]: chosen, ...others });
    if (!own.has(name))
      own.set(name, optionControl?.(name, value, onChange, hostFor(game)) ?? null);
    const special = own.get(name);
    if (special) return special;
    if (kind === "switch") return toggle(label, value === true, (on) => onChange(on));
    const choices =
      kind === "number"
        ? [...values].sort((a, b) => a - b).map((each) => ({ value: each, label: number(each) }))
        : values.map((each) => ({ value: each, label: game.t(`option.${name}.${each}`) }));
    return select(label, choices, value, onChange);
  }

  /** @param {OptionInfo} option */
  function row(option) {
    const { name } = option;
    const note = optionNote?.(name, plan.options[name], plan.chairs.length, game.t);
    return setting(game.t(`option.${name}`), game.t(`option.${name}.help`), control(option), note);
  }

  function draw() {
    const preset = currentPreset();
    const offers = presets.map((value) => ({
      value,
      label: game.t(`preset.${value.key}`),
      help: game.t(`preset.${value.key}.help`),
    }));
    const choose = (/** @type {typeof preset} */ chosen) => replace(chosen?.options ?? {});
    fill(front, segments(t("form.rules"), offers, preset, choose));
    const usual = { ...defaults, ...preset?.options };
    const count = game.options.filter(({ name }) => plan.options[name] !== usual[name]).length;
    changes.textContent = count ? t("form.changed", { count }) : "";
    fill(
      rows,
      game.options.map(row),
      count > 0 && button(t("form.reset"), () => replace(usual), { look: "small" }),
    );
  }

  function refresh() {
    keepingFocus(element, draw);
  }

  draw();
  return { element, refresh };
}
