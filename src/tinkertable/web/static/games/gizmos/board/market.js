// The middle of the board: the three rows with their decks, and the bowl of parts.

import { number } from "../../../i18n.js";
import { classes } from "../../../ui/classes.js";
import { h } from "../../../vendor/preact.js";
import { COLOURS } from "../model/parts.js";
import { levelIcon, partIcon } from "../pieces/icons.js";
import { outcomeText } from "../text/describe.js";
import { handfulText } from "../text/parts.js";
import { CardButton, groupProps, ItemButton, YieldBadge } from "./item-button.js";

/** @import { Scene } from "../types.js" */

const HANDFULS = ["RR", "BB", "GG", "YY", "RBGY"];

/** @param {{scene: Scene}} props */
export function Market({ scene }) {
  const picking = scene.frame.position.phase === "pick";
  const rows = [3, 2, 1].map((level) => h(Row, { scene, level }));
  const handfuls = (picking ? COLOURS : HANDFULS).map((parts) =>
    h(Handful, { key: parts, scene, parts, verb: picking ? "pick" : "take" }),
  );
  return h(
    "div",
    { class: "gz-market gz-wood" },
    h("div", groupProps(scene, "rows"), rows),
    h("div", groupProps(scene, "bowl"), handfuls),
  );
}

/** @param {{scene: Scene, level: number}} props */
function Row({ scene, level }) {
  const { rows, decks } = scene.frame.position;
  const count = decks[level - 1].length;
  const title = scene.t("area.row", { level, count });
  const deck = { class: classes("gz-deck", count === 0 && "gz-empty-deck"), "data-deck": level };
  return h(
    "div",
    { class: "gz-row", role: "group", "aria-label": title },
    h(
      "div",
      { ...deck, "aria-hidden": true, title },
      levelIcon(level),
      h("b", null, number(count)),
    ),
    rows[level - 1].map((id) =>
      h("div", { class: "gz-card-slot" }, id !== null && h(CardButton, { key: id, scene, id })),
    ),
  );
}

/** @param {{scene: Scene, verb: string, parts: string}} props */
function Handful({ scene, verb, parts }) {
  const { frame, t } = scene;
  const outcome = frame.choices?.moves[`${verb} ${parts}`];
  const preview = outcomeText(outcome ?? null, frame.components.cards, t);
  return h(
    ItemButton,
    {
      scene,
      item: `handful:${parts}`,
      label: `${t(`move.${verb}`, { parts: handfulText(parts, t) })}. ${preview}`.trim(),
      class: "gz-handful",
      "data-holds": parts.length,
      "aria-disabled": outcome === undefined || null,
    },
    h("span", { class: "gz-handful-parts" }, [...parts].map(partIcon)),
    h(YieldBadge, { outcome }),
  );
}
