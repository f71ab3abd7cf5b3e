// The middle of the table: the three rows with their decks, and the bowl of parts.

import { el } from "../../../dom.js";
import { number } from "../../../i18n.js";
import { COLOURS } from "../model/parts.js";
import { part, strokes } from "../pieces/icons.js";
import { handfulInWords, outcomeInWords } from "../text/describe.js";
import { cardButton, pointedAt, spotButton, yieldBadge } from "./item-button.js";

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
        class: ["gz-rows", pointedAt(scene, "rows")],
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
    el("div", { class: "gz-place" }, id !== null && cardButton(scene, id)),
  );
  return el(
    "div",
    { class: "gz-row", role: "group", "aria-label": scene.t("area.row", { level, count }) },
    el(
      "div",
      {
        class: ["gz-deck", count === 0 && "gz-spent"],
        "data-deck": level,
        "aria-hidden": true,
        title: scene.t("area.row", { level, count }),
      },
      strokes(level),
      el("b", null, number(count)),
    ),
    places,
  );
}

/** @param {Scene} scene */
function bowl(scene) {
  const picking = scene.frame.position.phase === "pick";
  const wells = (picking ? COLOURS : HANDFULS).map((parts) =>
    well(scene, picking ? "pick" : "take", parts),
  );
  return el(
    "div",
    {
      class: ["gz-bowl", pointedAt(scene, "bowl")],
      role: "group",
      "aria-label": scene.t("area.bowl"),
      "data-group": "bowl",
    },
    wells,
  );
}

/**
 * @param {Scene} scene
 * @param {string} verb
 * @param {string} parts
 */
function well(scene, verb, parts) {
  const { frame, t } = scene;
  const outcome = frame.choices?.moves[`${verb} ${parts}`];
  const words = outcomeInWords(outcome ?? null, frame.components.cards, t);
  return spotButton(
    scene,
    `well:${parts}`,
    {
      class: ["gz-well"],
      "data-holds": parts.length,
      label: `${t(`move.${verb}`, { parts: handfulInWords(parts, t) })}. ${words}`.trim(),
      "aria-disabled": outcome === undefined || null,
    },
    el("span", { class: "gz-heap" }, [...parts].map(part)),
    yieldBadge(outcome),
  );
}
