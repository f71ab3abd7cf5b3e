// The page on which a set is edited: its cards in a list, one card's fields, and that card drawn.

import { errorMessage } from "../../../net/errors.js";
import { useTitle } from "../../../ui/alerts.js";
import { Button } from "../../../ui/controls.js";
import { useStore } from "../../../ui/store.js";
import { urls } from "../../../urls.js";
import { h } from "../../../vendor/preact.js";
import { CardFace, FullCard } from "../pieces/card.js";
import { problemText } from "../text/card-errors.js";
import { SetActions } from "./actions.js";
import { CardForm } from "./card-form.js";
import { CardList } from "./card-list.js";
import { cardOf } from "./draft.js";

/** @import { Game } from "../../../games.js" */
/** @import { CardError } from "../text/card-errors.js" */
/** @import { Draft } from "./draft.js" */

/** @param {{game: Game, draft: Draft, examples: Record<string, readonly string[]>}} props */
export function SetPage({ game, draft, examples }) {
  const { t } = game;
  const { name, items, at } = useStore(draft);
  useTitle(name);
  const [item, card] = [items[at], cardOf(items[at])];
  const nameField = h("input", {
    class: "field gz-set-name",
    value: name,
    dir: "auto",
    maxlength: 60,
    "aria-label": t("workshop.name"),
    onInput: (event) => draft.change({ name: event.currentTarget.value }),
  });
  const back = { icon: /** @type {const} */ ("back"), href: urls.workshop(game.name) };
  const header = h(
    "header",
    null,
    h(Button, { ...back, class: "quiet square" }, t("workshop.sets")),
    h("h1", { class: "visually-hidden" }, t("workshop")),
    nameField,
    h(SetActions, { game, draft }),
  );
  const preview = h(
    "section",
    { class: "gz-drawn", "aria-label": t("workshop.preview") },
    h(FullCard, { card, t }),
    h("div", { class: "gz-on-table" }, h(CardFace, { card })),
  );
  const main = h(
    "main",
    null,
    h(SetStatus, { draft, t }),
    h(CardList, { draft, t }),
    preview,
    h(CardForm, { draft, item, examples, t }),
  );
  return h("div", { class: "gizmos gz-workshop" }, header, main);
}

/** @param {{draft: Draft, t: Game["t"]}} props */
function SetStatus({ draft, t }) {
  const { items, at, problems, warnings, removed, unsaved, unchecked } = draft.state;
  const playable = !unchecked && !problems.length && items.every((item) => !item.problems.length);
  const finders = /** @type {const} */ (["problems", "warnings"]).map((kind) => {
    const found = [...items.keys()].filter((each) => items[each][kind].length > 0);
    const onClick = () => draft.update({ at: found.find((each) => each > at) ?? found[0] });
    const label = t(`workshop.${kind}`, { count: found.length });
    return found.length > 0 && h(Button, { class: `small gz-${kind}`, onClick }, label);
  });
  const restore = { icon: /** @type {const} */ ("undo"), onClick: () => draft.restore() };
  const failures = [
    unsaved && errorMessage(unsaved, t),
    unchecked && problemText(/** @type {CardError} */ (unchecked), t),
    ...problems.map((each) => problemText(each, t)),
  ];
  return h(
    "div",
    { class: "gz-status panel", role: "status" },
    playable && h("b", null, t("workshop.playable")),
    failures.map((text) => text && h("span", { class: "gz-error" }, text)),
    warnings.map((each) => h("span", null, problemText(each, t))),
    finders,
    removed &&
      h(
        Button,
        { ...restore, class: "small" },
        t("workshop.restore", { card: cardOf(removed.item).name }),
      ),
  );
}
