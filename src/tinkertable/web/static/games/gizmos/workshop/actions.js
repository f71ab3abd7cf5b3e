// What can be done with a whole set: play it, put it to the lab, print it, and download it.

import { catalogue, post } from "../../../net/api.js";
import { openForm } from "../../../start/form.js";
import { lastPlan } from "../../../start/plan.js";
import { Button } from "../../../ui/controls.js";
import { openDialog } from "../../../ui/dialog.js";
import { downloadFile } from "../../../ui/download.js";
import { ActionMenu } from "../../../ui/menu.js";
import { attempt } from "../../../ui/toasts.js";
import { h } from "../../../vendor/preact.js";
import { PrintDialog } from "../print/dialog.js";
import { WORKSHOP } from "./draft.js";
import { LabDialog } from "./lab.js";
import { listSets } from "./shelf.js";

/** @import { Card } from "#server/gizmos" */
/** @import { Game } from "../../../games.js" */
/** @import { IconName } from "../../../ui/icons.js" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Row } from "./shelf.js" */

/** @type {(rows: Row[]) => Promise<Card[]>} with every copy, and whole pictures */
const cardsOf = async (rows) => (await post(`${WORKSHOP}/cards`, { rows })).cards;

/** @param {{game: Game, draft: Draft}} props */
export function SetActions({ game, draft }) {
  const { t } = game;

  async function play() {
    const { options } = await post(`${WORKSHOP}/options`, { rows: draft.rows });
    const others = lastPlan(game, await catalogue()).options;
    const { chain } = draft.state;
    await openForm(game.name, { options: { ...others, ...options, chain }, rated: false });
  }

  async function study() {
    const rows = draft.rows.map(({ art, flavour, ...rules }) => rules);
    const [{ options }, cards] = await Promise.all([
      post(`${WORKSHOP}/options`, { rows }),
      cardsOf(rows),
    ]);
    openDialog(LabDialog, { draft, options, cards, t });
  }

  async function printSet() {
    const [all, kept] = await Promise.all([cardsOf(draft.rows), listSets().catch(() => [])]);
    const others = kept
      .filter(({ key }) => key !== draft.key)
      .map(({ name, rows }) => ({ label: name, cards: () => cardsOf(rows) }));
    openDialog(PrintDialog, { all, options: { chain: draft.state.chain }, others, t });
  }

  /** @param {string} suffix */
  async function download(suffix) {
    const { base64 } = await post(`${WORKSHOP}/file`, { rows: draft.rows, suffix });
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    downloadFile(`${draft.state.name.trim() || "cards"}.${suffix}`, new Blob([bytes]));
  }

  function chooseFormat() {
    /** @type {import("../../../ui/menu.js").Item[]} */
    const formats = ["xlsx", "csv"].map((suffix) => [
      t(`workshop.download.${suffix}`),
      "download",
      () => attempt(() => download(suffix), t),
    ]);
    openDialog(ActionMenu, { groups: [formats] });
  }

  /** @type {(icon: IconName, label: string, action: () => unknown, style?: string) => ComponentChildren} */
  const button = (icon, label, action, style) =>
    h(Button, { icon, class: style, onClick: () => attempt(action, t) }, label);
  return h(
    "div",
    { class: "actions" },
    button("play", t("workshop.play"), play, "primary"),
    button("graph", t("lab.title"), study),
    button("print", t("set.print"), printSet),
    button("download", t("workshop.download"), chooseFormat),
  );
}
