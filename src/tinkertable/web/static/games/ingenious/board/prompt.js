// The line that says whose turn it is, what to do, and what the selected tile would score.

import { h } from "../../../vendor/preact.js";
import { pointsLost } from "../model/choices.js";
import { turned } from "../model/turning.js";
import { gainChip } from "../pieces/annotations.js";
import { gainsText, placementText } from "../text/describe.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Selection } from "../model/selection.js" */
/** @import { Frame, Preview } from "../types.js" */
/** @import { Scene } from "./scene.js" */

/** @param {{scene: Scene}} props */
export function Prompt({ scene: { frame, animation, selection, t } }) {
  const move = animation?.entry;
  const detail = move
    ? move.effects.halves.length > 0 && scoreLine(move.effects, t)
    : advice(frame, selection, t);
  return h(
    "p",
    { class: "ing-prompt", "data-phase": frame.choices && frame.position.phase },
    h("strong", null, move ? h("bdi", null, frame.names[move.seat]) : headline(frame, t)),
    " ",
    h("span", { class: "ing-advice" }, detail),
  );
}

/**
 * @param {Frame} frame
 * @param {Translate} t
 */
function headline({ choices, position, names, to_move, caption, hintTitle, forAnyone }, t) {
  if (caption) return caption;
  const phase = position.phase === "opening" ? "place" : position.phase;
  const params = { name: names[to_move ?? 0], count: position.bonuses };
  if (choices?.answers.includes("pass") && !forAnyone) return t("turn.pass");
  return t(`${choices && !hintTitle && !forAnyone ? "turn" : "waiting"}.${phase}`, params);
}

/**
 * @param {Frame} frame
 * @param {Selection} selection
 * @param {Translate} t
 */
function advice(frame, selection, t) {
  const { choices, hint } = frame;
  if (!choices) return null;
  if (hint && choices.answers.includes(hint)) {
    const move = t(`button.${hint}`);
    return frame.hintTitle ? `${frame.hintTitle}: ${move}` : t("advice.hint", { move });
  }
  if (choices.answers.length) return t(`advice.${choices.answers[0]}`);
  if (selection.pointing) {
    const { slot, cell, halfPointed, fitted, orientation } = selection;
    const [first, second] = [...(fitted ?? orientation).colours].map((each) => t(`colour.${each}`));
    if (slot === null) return t("advice.which_tile");
    if (!cell || !selection.settled) return t("advice.first_half", { colour: first });
    if (halfPointed && fitted) return t("advice.second_half", { colour: second });
  }
  if (selection.preview) return scoreLine(selection.preview, t);
  if (selection.settled && selection.slot !== null) return obstacleText(frame, selection, t);
  return t(`advice.${restriction(frame) ?? (selection.slot === null ? "take" : "aim")}`);
}

/**
 * Says what is on the cell that is aimed at, for those who cannot see it.
 * @param {Frame} frame
 * @param {Selection} selection
 * @param {Translate} t
 */
export function announcement(frame, selection, t) {
  const { cell, preview } = turned(
    { cell: selection.cell, preview: selection.preview },
    -(frame.side ?? 0),
  );
  if (preview) {
    return t("spoken.tile", {
      tile: placementText(preview.halves, t),
      points: gainsText(preview, t),
    });
  }
  const colour = frame.position.board[selection.cell ?? ""];
  if (colour) return t("spoken.covered", { cell, symbol: t(`symbol.${colour}`) });
  const free = t("spoken.free", { cell });
  return selection.slot === null ? free : `${free} ${obstacleText(frame, selection, t)}`;
}

/**
 * Names what limits the places for this tile, if anything does.
 * @param {Frame} frame
 */
export function restriction({ position: { phase }, choices }) {
  if (phase === "opening" || phase === "second") return choices?.needs ? `${phase}_scoring` : phase;
  return choices?.needs ? "scoring" : null;
}

/**
 * @param {Frame} frame
 * @param {Selection} hand
 * @param {Translate} t
 */
function obstacleText(frame, { cell }, t) {
  if (frame.position.board[cell ?? ""]) return t("advice.covered");
  const limit = restriction(frame);
  return limit ? `${t("advice.not_there")} ${t(`advice.${limit}`)}` : t("advice.no_room");
}

/**
 * @param {Preview} preview
 * @param {Translate} t
 */
function scoreLine(preview, t) {
  const gains = Object.entries(preview.gains).map(([colour, gain]) =>
    gainChip(colour, gain, t(`colour.${colour}`)),
  );
  const lost = pointsLost(preview);
  return [
    ...gains,
    gains.length === 0 && h("span", null, t("advice.nothing")),
    preview.bonuses > 0 &&
      h("span", { class: "ing-chip bonus" }, t("advice.bonus", { count: preview.bonuses })),
    lost > 0 && h("span", null, t("advice.lost", { count: lost })),
  ];
}
