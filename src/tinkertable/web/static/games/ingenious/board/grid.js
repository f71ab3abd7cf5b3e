// The grid of cells with its tiles, and the selected tile above it.

import { classes } from "../../../ui/classes.js";
import { h } from "../../../vendor/preact.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../../../vendor/preact-hooks.js";
import { centre, rotateDirection } from "../model/geometry.js";
import { readMove, writeMove } from "../model/notation.js";
import {
  cellRing,
  faintShape,
  lineLoops,
  pointLabels,
  seatPin,
  tileRing,
} from "../pieces/annotations.js";
import { Background, extent } from "../pieces/background.js";
import { CellNames } from "../pieces/coordinates.js";
import { IconButton } from "../pieces/icons.js";
import { hexagonPath, PlacedTile } from "../pieces/tile.js";
import { ScoringLines } from "./animation.js";
import { Callouts } from "./callouts.js";
import { JUMPS } from "./keyboard.js";
import { restriction } from "./prompt.js";

/** @import { Entry } from "../types.js" */
/** @import { Scene } from "./scene.js" */

/** @param {{scene: Scene}} props */
export function Viewport({ scene }) {
  const { frame, callouts, selection, camera, pointer, t } = scene;
  const { radius } = frame.position;
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const [zoomed, setZoomed] = useState(false);
  useLayoutEffect(() => (ref.current ? camera.attach(ref.current, setZoomed) : undefined), []);
  useLayoutEffect(() => camera.fit(extent(radius, frame.components)), [radius]);
  const zoom = () => camera.toggle(selection.cell ? centre(selection.cell) : undefined);
  // The N and S keys, for a screen reader on a phone, which has none.
  const jumpButtons = Object.entries(JUMPS).map(([name, jump]) => {
    const onClick = () => selection.slot !== null && jump(selection, 1);
    const props = { type: "button", class: "visually-hidden", tabIndex: -1, onClick };
    return h("button", props, t(`button.${name}`));
  });
  return h(
    "div",
    { class: "ing-viewport" },
    h(
      "div",
      {
        ref,
        class: classes("ing-grid", zoomed && "zoomed"),
        dir: "ltr",
        role: "application",
        tabIndex: 0,
        "aria-label": t("board.label"),
        "aria-describedby": "ing-keys",
        "data-cell": selection.cell,
        ...pointer.gridListeners,
      },
      h(Grid, { scene }),
    ),
    h(IconButton, { name: "zoom", label: t("board.zoom"), onClick: zoom, "aria-pressed": zoomed }),
    h("p", { id: "ing-keys", class: "ing-keys panel" }, t("board.keys")),
    h(Callouts, { callouts }),
    jumpButtons,
  );
}

/** @param {{scene: Scene}} props */
function Grid({ scene }) {
  const { frame, animation, selection } = scene;
  const { log, laid = [], components, position, side = 0 } = frame;
  const { radius, players } = position;
  // Preact skips an element that it has seen before, so moving a tile leaves these layers alone.
  const background = useMemo(() => h(Background, { radius, components, side }), [radius, side]);
  const tiles = useMemo(() => h(PlacedTiles, { log, laid }), [log]);
  const names = useMemo(() => {
    const halves = [...laid.flatMap(readMove), ...log.flatMap(({ effects }) => effects.halves)];
    const cells = halves.map(({ cell }) => cell);
    const covered = new Set([...Object.keys(components.start_symbols), ...cells]);
    return h(CellNames, { radius, covered, side });
  }, [log]);
  const lastRound = useMemo(() => h(LastRound, { log, players: players.length }), [log]);
  // Where a tile may go is marked only when that is not plain to see.
  const slots = selection.slot === null ? [...selection.rack.keys()] : [selection.slot];
  const places = restriction(frame) ? slots.flatMap((slot) => selection.placesFor(slot)) : [];
  // A tile that has been put down stands out, with the hexagons that count for it.
  const halves = selection.settled ? selection.preview?.halves : undefined;
  const counted = new Set(halves?.flatMap(({ lines }) => lines.flat()));
  const dimmed = halves ? Object.keys(position.board).filter((cell) => !counted.has(cell)) : [];
  const suggested = frame.hint ?? frame.highlight?.find((name) => name.startsWith("place"));
  const hint = animation ? [] : readMove(suggested ?? "");
  const waiting = readMove(frame.waiting?.[0] ?? "");
  return h(
    "svg",
    { "aria-hidden": true },
    background,
    h("path", { class: "ing-places", d: hexagonsPath([...new Set(places)], 0.72) }),
    tiles,
    h("path", { class: "ing-dim", d: hexagonsPath(dimmed, 1.03) }),
    h("g", { class: halves && "ing-faded" }, lastRound),
    names,
    hint.length > 0 && [tileRing(hint, "ing-hint"), hint.map(faintShape)],
    waiting.length > 0 &&
      h(
        "g",
        { class: "ing-waiting", opacity: 0.7 },
        h(PlacedTile, { halves: waiting }),
        tileRing(waiting, "ing-hint"),
      ),
    h(SelectedTile, { scene }),
    animation?.lines &&
      h(ScoringLines, {
        halves: animation.entry.effects.halves,
        counted: animation.lines === "counted",
      }),
  );
}

/** @param {{log: Entry[], laid: string[]}} props */
function PlacedTiles({ log, laid }) {
  const earlier = laid.map((move) => h(PlacedTile, { key: move, halves: readMove(move) }));
  const tiles = log
    .filter(isPlacement)
    .map(({ move, effects }) => h(PlacedTile, { key: move, halves: effects.halves }));
  return h("g", { class: "ing-tiles" }, earlier, tiles);
}

/**
 * Marks each seat's last turn. A move that opens a turn answers "place" or "opening".
 * @param {{log: Entry[], players: number}} props
 */
function LastRound({ log, players }) {
  const starts = log.flatMap(({ effects }, at) => (/place|opening/.test(effects.phase) ? at : []));
  const moves = log.slice(starts.at(-players) ?? 0).filter(isPlacement);
  return [
    moves.map(({ effects }) => tileRing(effects.halves, "ing-recent")),
    players > 1 && moves.map(({ effects, seat }) => seatPin(effects.halves, seat)),
  ];
}

/** @param {{scene: Scene}} props */
function SelectedTile({ scene: { selection, host } }) {
  const { cell, preview, fitted, settled } = selection;
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const last = useRef({ cell, fitted });
  useLayoutEffect(() => {
    const before = last.current;
    last.current = { cell, fitted };
    if (!fitted || !before.fitted || before.cell !== cell || host.reducedMotion) return;
    const sixths = rotateDirection(before.fitted.direction, 3 - fitted.direction) - 3;
    const tile = ref.current?.querySelector("[data-move] > g");
    if (sixths) tile?.animate({ rotate: [`${60 * sixths}deg`, "0deg"] }, 110);
  });
  return h(
    "g",
    { ref, class: classes("ing-held", settled && "settled") },
    cell && !preview && settled && cellRing(cell, "ing-cursor"),
    preview && [
      lineLoops(preview.halves),
      h(PlacedTile, { halves: preview.halves, "data-move": writeMove(preview.halves) }),
      tileRing(preview.halves, "ing-cursor"),
      pointLabels(preview.halves),
    ],
  );
}

/**
 * @param {string[]} cells
 * @param {number} size
 */
function hexagonsPath(cells, size) {
  return cells.map((cell) => hexagonPath(size, centre(cell))).join("");
}

/** @param {Entry} entry */
function isPlacement(entry) {
  return entry.effects.halves.length > 0;
}
