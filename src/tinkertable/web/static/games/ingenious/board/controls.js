// What lies nearest the player: the prompt, the rack and the buttons.

import { classes } from "../../../ui/classes.js";
import { Fragment, h } from "../../../vendor/preact.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../../../vendor/preact-hooks.js";
import { IconButton } from "../pieces/icons.js";
import { tileIcon } from "../pieces/tile.js";
import { tileText } from "../text/describe.js";
import { ChosenTile, Palette } from "./palette.js";
import { Prompt } from "./prompt.js";

/** @import { ComponentChildren } from "../../../vendor/preact.js" */
/** @import { Scene } from "./scene.js" */

// Answers appear where "Place" was, so they wait out the second tap of a double tap.
const ANSWER_DELAY_MS = 400;

/** @param {{scene: Scene}} props */
export function Controls({ scene }) {
  const { choices, over, seat, pieces } = scene.frame;
  const answers = choices?.answers ?? [];
  const anyTile = Boolean(pieces && choices?.pairs.length);
  // Once a tile is chosen, the palette gives its room to the board.
  const holding = anyTile
    ? h(scene.selection.slot === null ? Palette : ChosenTile, { scene })
    : [h(Rack, { scene }), answers.length === 0 && seat !== null && h(PlaceButtons, { scene })];
  return h(
    "div",
    { class: "ing-controls", hidden: over },
    !over && h(Prompt, { scene }),
    holding,
    answers.length > 0 && h(AnswerButtons, { key: answers.join(), scene, answers }),
  );
}

/** @param {{scene: Scene}} props */
function Rack({ scene }) {
  const { frame, pointer, t } = scene;
  const holder = frame.seat ?? frame.to_move ?? 0;
  const { rack, rack_size: count } = frame.position.players[holder];
  // A rack that changes gets new elements, so that the tiles that were drawn slide in.
  const key = JSON.stringify([holder, rack, count, frame.highlight]);
  const last = useRef(/** @type {string[]} */ ([]));
  const drawn = useMemo(() => {
    const kept = last.current;
    last.current = [...(rack ?? [])];
    return last.current.map((tile) => {
      const at = kept.indexOf(tile);
      if (at >= 0) kept.splice(at, 1);
      return at < 0;
    });
  }, [key]);
  const slots = Array.from({ length: count }, (_, slot) =>
    rack?.[slot]
      ? h(TileButton, { scene, tile: rack[slot], slot, drawn: drawn[slot] })
      : h("span", { class: "ing-slot" }, tileIcon(null)),
  );
  const label = !rack ? "rack.hidden" : frame.forAnyone ? "holding.title" : "rack.own";
  return h(
    "div",
    {
      class: classes("ing-rack", frame.highlight?.includes("rack") && "ing-highlighted"),
      role: "group",
      dir: "ltr",
      "aria-label": t(label, { name: frame.names[holder], count }),
      ...pointer.rackListeners,
    },
    h(Fragment, { key }, slots),
  );
}

/** @param {{scene: Scene, tile: string, slot: number, drawn: boolean}} props */
function TileButton({ scene: { frame, selection, actions, t }, tile, slot, drawn }) {
  const highlighted = frame.highlight?.includes(`tile:${tile}`);
  const selected = slot === selection.slot;
  const props = {
    type: "button",
    class: classes("ing-slot", highlighted && "ing-highlighted", drawn && "drawn"),
    "data-slot": slot,
    "data-tile": tile,
    "data-stuck": (frame.choices?.needs && !selection.placesFor(slot).length) || null,
    "data-away": (selected && !!selection.fitted) || null,
    "aria-label": tileText(tile, t),
    "aria-keyshortcuts": slot + 1,
    "aria-pressed": selected,
    "aria-disabled": !selection.legal,
    onClick: (/** @type {MouseEvent} */ event) => actions.selectTile(slot, event.detail === 0),
  };
  return h("button", props, tileIcon(tile));
}

/** @param {{scene: Scene}} props */
function PlaceButtons({ scene: { selection, actions, t } }) {
  /** @type {(name: "back" | "rotate" | "flip", onClick: () => void) => ComponentChildren} */
  const button = (name, onClick) =>
    h(IconButton, {
      name,
      label: t(`button.${name}`),
      onClick,
      "aria-disabled": selection.slot === null,
    });
  const place = { type: "button", class: "button primary ing-place", onClick: actions.place };
  return h(
    "div",
    { class: "ing-buttons" },
    h(
      "div",
      { class: "ing-rotate-buttons", dir: "ltr" },
      button("back", () => selection.rotate(-1)),
      button("rotate", () => selection.rotate(1)),
      button("flip", () => selection.flip()),
    ),
    h("button", { ...place, "aria-disabled": !selection.fitted }, t("button.place")),
  );
}

/** @param {{scene: Scene, answers: string[]}} props */
function AnswerButtons({ scene: { frame, actions, t }, answers }) {
  const [enabled, setEnabled] = useState(false);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setEnabled(true), ANSWER_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  const buttons = answers.map((move, at) => {
    const props = {
      type: "button",
      class: classes("button", at === 0 && "primary", move === frame.hint && "ing-highlighted"),
      value: move,
      "aria-disabled": !enabled,
      onClick: () => enabled && actions.play(move),
    };
    return h("button", props, t(`button.${move}`));
  });
  return h("div", { class: "ing-buttons" }, buttons);
}
