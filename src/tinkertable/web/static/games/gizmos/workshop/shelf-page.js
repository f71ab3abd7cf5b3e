// The workshop's first page: the sets that this browser keeps, and the ways to start one.

import { get, post } from "../../../net/api.js";
import { useTitle } from "../../../ui/alerts.js";
import { Button } from "../../../ui/controls.js";
import { askToConfirm } from "../../../ui/dialog.js";
import { attempt } from "../../../ui/toasts.js";
import { urls } from "../../../urls.js";
import { h } from "../../../vendor/preact.js";
import { useState } from "../../../vendor/preact-hooks.js";
import { CARD_FILES, MADE_FOR } from "../model/sets.js";
import { FileButton, UploadReport, uploadCards } from "../pages/upload.js";
import { WORKSHOP } from "./draft.js";
import { addSet, deleteSet, listSets } from "./shelf.js";

/** @import { Game } from "../../../games.js" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */
/** @import { Report } from "../pages/upload.js" */
/** @import { KeptSet } from "./shelf.js" */

/** @param {{game: Game, first: KeptSet[]}} props */
export function ShelfPage({ game, first }) {
  const { t } = game;
  const [sets, setSets] = useState(first);
  const [report, setReport] = useState(/** @type {Report | null} */ (null));
  useTitle(t("workshop"));

  /** @param {KeptSet} set */
  const open = ({ key }) => {
    location.hash = urls.workshop(game.name, key);
  };

  /** @param {string} builtIn */
  async function startFrom(builtIn) {
    const { rows } = await get(`${WORKSHOP}/sets/${builtIn}`);
    const name = t("workshop.copy", { set: t(`option.cards.${builtIn}`) });
    open(await addSet({ name, rows: [...rows], ...MADE_FOR[builtIn] }));
  }

  /** @param {File} file */
  async function read(file) {
    const { rows, notes } = await post(`${WORKSHOP}/open`, file);
    const name = file.name.replace(/\.\w+$/, "");
    const added = await addSet({ name, rows: [...rows], ...MADE_FOR.standard });
    // What was passed over must be seen, so the set then waits in the list.
    if (notes.length) setSets(await listSets());
    else open(added);
    return notes;
  }

  /** @param {KeptSet} set */
  async function remove({ key, name }) {
    const title = t("workshop.delete", { set: name });
    if (await askToConfirm(title, t("workshop.delete.text"), t("workshop.delete.yes")))
      await deleteSet(key);
    setSets(await listSets());
  }

  /** @param {KeptSet} set */
  async function copy(set) {
    await addSet(set);
    setSets(await listSets());
  }

  const items = sets.map((set) => {
    const params = { set: set.name };
    const count = h("small", { class: "soft" }, t("set.count", { count: set.rows.length }));
    /** @type {(icon: "copy" | "trash", label: string, action: typeof copy) => ComponentChildren} */
    const tool = (icon, label, action) =>
      h(
        Button,
        { icon, class: "quiet square", onClick: () => attempt(() => action(set), t) },
        label,
      );
    return h(
      "li",
      { key: set.key },
      h("a", { href: urls.workshop(game.name, set.key) }, h("bdi", null, set.name || "…"), count),
      tool("copy", t("workshop.duplicate", params), copy),
      tool("trash", t("workshop.delete", params), remove),
    );
  });
  const starts = Object.keys(MADE_FOR).map((name) =>
    h(Button, { onClick: () => attempt(() => startFrom(name), t) }, t(`option.cards.${name}`)),
  );
  const onFile = (/** @type {File} */ file) =>
    uploadCards(file, read, setReport, t, "upload.draft");
  const upload = h(FileButton, { icon: "open", accept: CARD_FILES, onFile }, t("workshop.file"));
  const logo = h("img", { class: "logo", src: "/static/art/logo.svg", alt: t("home") });
  return h(
    "div",
    { class: "front gizmos gz-shelf" },
    h(
      "header",
      null,
      h("a", { href: urls.front, title: t("home") }, logo),
      h("div", null, h("h1", null, t("workshop")), h("p", null, t("workshop.blurb"))),
    ),
    h(
      "main",
      null,
      h(
        "section",
        { class: "panel" },
        h("h2", null, t("workshop.start")),
        h("div", { class: "actions" }, starts, upload),
        h(UploadReport, { report, t }),
      ),
      h(
        "section",
        { class: "panel" },
        h("h2", null, t("workshop.sets")),
        items.length > 0 && h("ul", { class: "gz-kept" }, items),
        h("p", { class: "soft" }, t("workshop.kept")),
      ),
    ),
  );
}
