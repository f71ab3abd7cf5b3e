// Asks what chance did at the real table, such as which card was dealt.

import { language, t } from "../i18n.js";
import { Button } from "../ui/controls.js";
import { h } from "../vendor/preact.js";
import { useId, useState } from "../vendor/preact-hooks.js";

/** @import { Outcomes, Setting } from "./types.js" */

const FEW = 12;

/**
 * @param {{words: Outcomes, outcomes: string[], earlier: string[], setting: Setting,
 *   enter: (line: string) => Promise<boolean>}} props
 */
export function OutcomePicker({ words, outcomes, earlier, setting, enter }) {
  const [typed, setTyped] = useState("");
  const id = useId();
  const fold = (/** @type {string} */ text) => text.toLocaleLowerCase(language).trim();
  const buttons = outcomes
    .map((line) => ({ line, ...words.label(line, setting) }))
    .filter(({ name }) => fold(name).includes(fold(typed)))
    .sort((one, other) => one.name.localeCompare(other.name, language))
    .map(({ line, name, icon }) =>
      h(Button, { key: line, "data-line": line, onClick: () => enter(line) }, icon, name),
    );
  const search = h("input", {
    class: "field",
    type: "search",
    value: typed,
    placeholder: t("entry.search"),
    "aria-label": t("entry.search"),
    onInput: (event) => setTyped(event.currentTarget.value),
  });
  return h(
    "section",
    { class: "outcomes panel", "aria-labelledby": id },
    h("h2", { id, role: "status" }, words.question(outcomes, earlier, setting)),
    outcomes.length > FEW && search,
    h("div", null, buttons),
  );
}
