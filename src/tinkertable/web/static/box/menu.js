// The menu of a game with the real box.

import { openAnalysis } from "../analysis/open.js";
import { t } from "../i18n.js";
import { hostToken } from "../net/tokens.js";
import { keepRecord } from "../replay/opened.js";
import { openRules } from "../table/game-pages.js";
import { openLink } from "../table/share.js";
import { useAction } from "../ui/controls.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { downloadJson } from "../ui/download.js";
import { ActionMenu } from "../ui/menu.js";
import { openSettings } from "../ui/settings.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";
import { NameFields } from "./form.js";
import { fittingRecord } from "./keeping.js";
import { deleteBox, keeperToken } from "./known.js";

/** @import { Box } from "#server/api" */
/** @import { EnteredGame } from "../entry/types.js" */
/** @import { Item } from "../ui/menu.js" */

/** @param {Box} box */
export function openReview(box) {
  location.hash = urls.recordReview(keepRecord(fittingRecord(box)));
}

/** @param {{id: string, game: EnteredGame, box: Box, rename: (names: string[]) => Promise<boolean>, close: () => void}} props */
export function BoxMenu({ id, game, box, rename, close }) {
  const [record, begun] = [fittingRecord(box), Boolean(box.entered.frame?.log.length)];
  const token = keeperToken(id) ?? hostToken();
  const remove = async () => (await deleteBox(id, token)) && location.replace(urls.front);
  const follow = () => openLink(t("box.link"), t("box.link.text"), urls.box(id));
  const save = () => downloadJson(`${game.name}-${id}.json`, box.record);
  /** @type {(Item | false | null)[][]} */
  const groups = [
    [
      [t("box.link"), "link", follow],
      box.keeper && [t("box.names"), "people", () => openDialog(NamesDialog, { box, rename })],
      begun && [t("review"), "graph", () => openReview(box)],
      box.entered.frame && [t("analysis"), "branch", () => openAnalysis(record)],
      begun && [t("download"), "download", save],
    ],
    [
      [t("rules"), "book", () => openRules(game, box.entered.options)],
      [t("settings"), "settings", openSettings],
    ],
    [
      [t("home"), "home", urls.front],
      Boolean(token) && [t("box.delete"), "trash", remove, "quiet danger"],
    ],
  ];
  return h(ActionMenu, { groups, close });
}

/** @param {{box: Box, rename: (names: string[]) => Promise<boolean>, close: () => void}} props */
function NamesDialog({ box, rename, close }) {
  const [names, onChange] = useState(box.names);
  const [onSubmit] = useAction(async () => (await rename(names)) && close());
  const save = h("button", { class: "button primary" }, t("name.save"));
  const form = h(
    "form",
    { class: "invitation", onSubmit },
    h(NameFields, { names, onChange }),
    save,
  );
  return h(Dialog, { title: t("box.names"), class: "narrow", close }, form);
}
