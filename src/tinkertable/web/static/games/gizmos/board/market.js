// The middle of the table: the three rows with their decks, and the bowl of parts.

import { el } from "../../../dom.js";
import { number } from "../../../i18n.js";
import { COLOURS } from "../model/parts.js";
import { levelIcon, part } from "../pieces/icons.js";
import { handfulText, outcomeText } from "../text/describe.js";
import { cardButton, highlightClass, itemButton, yieldBadge } from "./item-button.js";

/** @import { Scene } from "../types.js" */

const HANDFULS = ["RR", "BB", "GG", "YY", "RBGY"];

/** @param {Scene} scene */
export function market(scene) {
  const rows = [3, 2, 1].map((level) => row(scene, level));
  return el(
    "div",
    { class: "gz-market gz-wood", "data-key": "market" },
    el(
      "div",
      {
        class: ["gz-rows", highlightClass(scene, "rows")],
        role: "group",
        "aria-label": scene.t("area.rows"),
        "data-group": "rows",
      },
      rows,
    ),
    bowl(scene),
  );
}

/**
 * @param {Scene} scene
 * @param {number} level
 */
function row(scene, level) {
  const { rows, decks } = scene.frame.position;
  const count = decks[level - 1].length;
  const places = rows[level - 1].map((id) =>
    el("div", { class: "gz-card-slot" }, id !== null && cardButton(scene, id)),
  );
  return el(
    "div",
    { class: "gz-row", role: "group", "aria-label": scene.t("area.row", { level, count }) },
    el(
      "div",
      {
        class: ["gz-deck", count === 0 && "gz-empty-deck"],
        "data-deck": level,
        "aria-hidden": true,
        title: scene.t("area.row", { level, count }),
      },
      levelIcon(level),
      el("b", null, number(count)),
    ),
    places,
  );
}

/** @param {Scene} scene */
function bowl(scene) {
  const picking = scene.frame.position.phase === "pick";
  const handfuls = (picking ? COLOURS : HANDFULS).map((parts) =>
    handful(scene, picking ? "pick" : "take", parts),
  );
  return el(
    "div",
    {
      class: ["gz-bowl", highlightClass(scene, "bowl")],
      role: "group",
      "aria-label": scene.t("area.bowl"),
      "data-group": "bowl",
    },
    handfuls,
  );
}

/**
 * @param {Scene} scene
 * @param {string} verb
 * @param {string} parts
 */
function handful(scene, verb, parts) {
  const { frame, t } = scene;
  const outcome = frame.choices?.moves[`${verb} ${parts}`];
  const words = outcomeText(outcome ?? null, frame.components.cards, t);
  return itemButton(
    scene,
    `handful:${parts}`,
    {
      class: ["gz-handful"],
      "data-holds": parts.length,
      label: `${t(`move.${verb}`, { parts: handfulText(parts, t) })}. ${words}`.trim(),
      "aria-disabled": outcome === undefined || null,
    },
    el("span", { class: "gz-handful-parts" }, [...parts].map(part)),
    yieldBadge(outcome),
  );
}
