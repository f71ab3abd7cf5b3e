// The board with its tiles, and the tile in hand above it.

import { el, fill, set, svg } from "../../../dom.js";
import { readMove, writeMove } from "../model/choices.js";
import { centre, rotateDirection } from "../model/geometry.js";
import {
  cellRing,
  faintShape,
  lineLoops,
  pointLabels,
  seatPin,
  tileRing,
} from "../pieces/annotations.js";
import { background, extent } from "../pieces/background.js";
import { iconButton } from "../pieces/icons.js";
import { hexagonPath, placedTile } from "../pieces/tile.js";
import { Camera } from "./camera.js";

/** @import { Host } from "../../../types.js" */
/** @import { Selection } from "../model/selection.js" */
/** @import { Entry, Frame, Half } from "../types.js" */

export class Grid {
  #wood = svg("g");
  #places = svg("path", { class: "ing-places" });
  #tiles = svg("g", { class: "ing-tiles" });
  #veil = svg("path", { class: "ing-dim" });
  #recent = svg("g");
  #pointers = svg("g");
  #held = svg("g", { class: "ing-held" });
  /** For an animation to draw on. */
  overlay = svg("g");
  /** @type {Map<string, SVGGElement>} by move */
  #laid = new Map();
  /** @type {string[]} */
  #covered = [];
  #radius = 0;
  /** @type {{cell: string | null, direction: number} | null} */
  #lastHeld = null;
  #host;

  /**
   * @param {Host} host
   * @param {Selection} selection
   */
  constructor(host, selection) {
    const { t } = host;
    this.#host = host;
    const layers = [this.#wood, this.#places, this.#tiles, this.#veil, this.#recent];
    const picture = svg(
      "svg",
      { "aria-hidden": true },
      layers,
      this.#pointers,
      this.#held,
      this.overlay,
    );
    this.surface = el(
      "div",
      {
        class: "ing-grid",
        dir: "ltr",
        role: "application",
        tabindex: 0,
        "aria-label": t("board.label"),
        "aria-describedby": "ing-keys",
      },
      picture,
    );
    const zoom = iconButton("zoom", t("board.zoom"), () =>
      this.camera.toggle(selection.cell ? centre(selection.cell) : undefined),
    );
    this.camera = new Camera(this.surface, picture, () => {
      set(zoom, { "aria-pressed": this.camera.zoom > 1 });
      this.surface.classList.toggle("zoomed", this.camera.zoom > 1);
    });
    const keys = el("p", { id: "ing-keys", class: "ing-keys panel" }, t("board.keys"));
    this.element = el("div", { class: "ing-viewport" }, this.surface, zoom, keys);
  }

  /**
   * Shows the tiles of some moves, and marks each seat's last turn among them.
   * @param {Frame} frame
   * @param {Entry[]} log
   */
  show({ position, components }, log) {
    if (position.radius !== this.#radius) {
      this.#radius = position.radius;
      fill(this.#wood, background(position.radius, components));
      this.camera.fit(extent(position.radius, components));
    }
    this.#covered = Object.keys(position.board);
    this.#lay(log.filter(isPlacement));
    const marked = lastTurns(log, position.players.length).filter(isPlacement);
    fill(
      this.#recent,
      marked.map(({ effects }) => tileRing(effects.halves, "ing-recent")),
      position.players.length > 1 &&
        marked.map(({ effects, seat }) => seatPin(effects.halves, seat)),
    );
  }

  /** @param {Entry} entry */
  pieceOf(entry) {
    return this.#laid.get(entry.move)?.firstElementChild;
  }

  /**
   * Outlines the placement that a hint or a tutorial suggests.
   * @param {Frame | null} frame
   */
  point(frame) {
    const move = frame?.hint ?? frame?.highlight?.find((name) => name.startsWith("place"));
    const placement = readMove(move ?? "");
    fill(
      this.#pointers,
      placement.length > 0 && tileRing(placement, "ing-hint"),
      placement.map(faintShape),
    );
  }

  /** @param {string[]} cells where a tile may go, when that is not plain to see */
  markPlaces(cells) {
    set(this.#places, { d: cells.map((cell) => hexagonPath(0.22, centre(cell))).join("") });
  }

  /** @param {Selection} hand */
  showSelection({ cell, preview, fitted, settled }) {
    const piece =
      preview && set(placedTile(preview.halves), { "data-move": writeMove(preview.halves) });
    set(this.surface, { "data-cell": cell });
    fill(
      this.#held,
      cell && !preview && settled && cellRing(cell, "ing-cursor"),
      preview && [...lineLoops(preview.halves), piece, tileRing(preview.halves, "ing-cursor")],
      preview && pointLabels(preview.halves),
    );
    this.#held.classList.toggle("settled", settled);
    this.#fadeAround(preview?.halves ?? null, settled);
    const [before, now] = [this.#lastHeld, fitted && { cell, direction: fitted.direction }];
    this.#lastHeld = now;
    if (!now || before?.cell !== cell || this.#host.reducedMotion) return;
    const sixths = rotateDirection(before.direction, 3 - now.direction) - 3;
    if (sixths) piece?.firstElementChild?.animate({ rotate: [`${60 * sixths}deg`, "0deg"] }, 110);
  }

  /**
   * Lets the tile in hand, and the hexagons that count for it, stand out from the rest.
   * @param {Half[] | null} halves
   * @param {boolean} settled
   */
  #fadeAround(halves, settled) {
    const counted = new Set(halves?.flatMap(({ lines }) => lines.flat()));
    const others = halves && settled ? this.#covered.filter((cell) => !counted.has(cell)) : [];
    set(this.#veil, { d: others.map((cell) => hexagonPath(1.03, centre(cell))).join("") });
    this.#recent.classList.toggle("ing-faded", !!halves && settled);
  }

  /** @param {Entry[]} placements */
  #lay(placements) {
    const wanted = new Set(placements.map(({ move }) => move));
    for (const [move, piece] of this.#laid) {
      if (wanted.has(move)) continue;
      piece.remove();
      this.#laid.delete(move);
    }
    for (const { move, effects } of placements) {
      if (!this.#laid.has(move))
        this.#laid.set(move, this.#tiles.appendChild(placedTile(effects.halves)));
    }
  }
}

/** @param {Entry} entry */
function isPlacement(entry) {
  return entry.effects.halves.length > 0;
}

/**
 * Gives the moves of the last round. A move that opens a turn answers "place" or "opening".
 * @param {Entry[]} log
 * @param {number} players
 */
function lastTurns(log, players) {
  const starts = log.flatMap(({ effects }, at) => (/place|opening/.test(effects.phase) ? at : []));
  return log.slice(starts.at(-players) ?? 0);
}
