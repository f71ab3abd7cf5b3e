// Chooses what to print.

import { list } from "../../../i18n.js";
import { post } from "../../../net/api.js";
import { Button, Segments, Select, Setting, Toggle } from "../../../ui/controls.js";
import { Dialog } from "../../../ui/dialog.js";
import { attempt } from "../../../ui/toasts.js";
import { createPortal, h } from "../../../vendor/preact.js";
import { useState } from "../../../vendor/preact-hooks.js";
import { difference } from "../model/cards.js";
import { MADE_FOR } from "../model/sets.js";
import { cardName } from "../text/describe.js";
import { Sheets } from "./sheets.js";

/** @import { Card } from "#server/gizmos" */
/** @import { Options, Translate } from "../../../types.js" */
/** @import { Choices } from "./sheets.js" */

/** @typedef {{label: string, cards: () => Promise<Card[]>}} OtherSet */

const USES_LETTER = /-(US|CA|MX|PH)$/;

/**
 * @param {{all: Card[], options: Options | null, others?: OtherSet[], t: Translate,
 *   close: () => void}} props `others`: sets to compare with, besides the built-in ones
 */
export function PrintDialog({ all, options, others = [], t, close }) {
  const paper = USES_LETTER.test(navigator.language) ? "letter" : "a4";
  const [choices, setChoices] = useState(
    /** @type {Choices} */ ({ paper, backs: true, tokens: true, rules: true }),
  );
  const [compared, setCompared] = useState({ at: -1, ...difference(all, []) });
  const sets = [...Object.keys(MADE_FOR).map((name) => builtIn(name, t)), ...others];

  /** @param {number} at */
  async function compareWith(at) {
    const other = (await sets[at]?.cards()) ?? [];
    setCompared({ at, ...difference(all, other) });
    setChoices((latest) => ({ ...latest, tokens: at < 0, rules: at < 0 }));
  }

  const which = h(Select, {
    label: t("print.cards"),
    choices: [
      { value: -1, label: t("print.all") },
      ...sets.map(({ label }, value) => ({ value, label: t("print.differing", { set: label }) })),
    ],
    value: compared.at,
    onChange: (at) => attempt(() => compareWith(at), /** @type {any} */ (t)),
  });
  const papers = h(Segments, {
    label: t("print.paper"),
    choices: [
      { value: "a4", label: "A4" },
      { value: "letter", label: "Letter" },
    ],
    value: choices.paper,
    onChange: (chosen) => setChoices({ ...choices, paper: chosen }),
  });
  const extras = /** @type {const} */ (["backs", "tokens", "rules"]).map((key) => {
    const [label, help] = [t(`print.${key}`), key === "backs" ? t("print.backs.help") : ""];
    const onChange = (/** @type {boolean} */ on) => setChoices({ ...choices, [key]: on });
    return h(Setting, { name: label, help }, h(Toggle, { label, checked: choices[key], onChange }));
  });
  const { changed: cards, gone } = compared;
  const note = gone.length > 0 ? t("print.gone", { cards: list(gone.map(cardName)) }) : null;
  const isEmpty = !cards.length && !choices.tokens && !choices.rules;
  const onClick = () => print();
  const footer = h(Button, { class: "primary", disabled: isEmpty, onClick }, t("set.print"));
  const count = t("set.count", { count: cards.length });
  return h(
    Dialog,
    { title: t("print.title"), class: "form", footer, close },
    h("p", { class: "soft" }, t("print.help")),
    h(Setting, { name: t("print.cards"), help: count, note }, which),
    h(Setting, { name: t("print.paper") }, papers),
    extras,
    // A dialog would print as one clipped page. The sheets lie outside it, and show only in print,
    // so the browser's own Print command works as well as the button.
    createPortal(h(Sheets, { cards, all, choices, options, t }), document.body),
  );
}

/** @type {(name: string, t: Translate) => OtherSet} */
function builtIn(name, t) {
  const cards = async () => {
    const { components } = await post("/app/games/gizmos/components", { options: { cards: name } });
    return /** @type {Card[]} */ (Object.values(components.cards));
  };
  return { label: t(`option.cards.${name}`), cards };
}
