// The score boards: six tracks for each side.

import { el, fill, set } from "../../../dom.js";
import { number } from "../../../i18n.js";
import { teamsOf } from "../model/teams.js";
import { COLOURS, PAINT, shapeIcon } from "../pieces/tile.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Team } from "../model/teams.js" */
/** @import { ByColour, Entry, Frame } from "../types.js" */

// A track without an end starts at the usual length, and grows by as much as it needs.
const DEFAULT_LENGTH = 18;
const GROWTH = 6;
const MAX_HOLES = 36;

export class Scoreboards {
  element = el("div", { class: "ing-scores" });
  /** @type {Map<number, Scoreboard>} by team */
  #boards = new Map();
  #t;

  /** @param {Translate} t */
  constructor(t) {
    this.#t = t;
  }

  /**
   * @param {Frame} frame
   * @param {Entry[]} [pending] moves whose points have yet to be shown
   * @param {number | null} [mover]
   */
  show(frame, pending = [], mover = frame.to_move) {
    const teams = teamsOf(frame);
    if (teams.length !== this.#boards.size) {
      this.#boards = new Map(teams.map(({ team }) => [team, new Scoreboard(this.#t)]));
      fill(
        this.element,
        [...this.#boards.values()].map((board) => board.element),
      );
    }
    const length = frame.position.track ?? trackLength(teams);
    set(this.element, {
      "data-teams": teams.length,
      "data-long": length > DEFAULT_LENGTH,
      style: {
        "--length": length,
        "--holes": length > MAX_HOLES ? length / GROWTH : length,
        "--default-length": DEFAULT_LENGTH,
      },
    });
    for (const side of teams) {
      const own = pending.filter(({ seat }) => side.seats.includes(seat));
      const board = this.#boards.get(side.team);
      board?.showNames(frame, side, mover);
      board?.showMarkers(markersBefore(own, side.markers));
      if (own.length === 0) board?.showScore(side, String(frame.options.winner));
    }
  }

  /**
   * Shows how far one side's markers would move.
   * @param {number | undefined} team
   * @param {ByColour} gains
   */
  preview(team, gains) {
    for (const [each, board] of this.#boards) board.showGains(each === team ? gains : {});
  }

  /**
   * @param {number} team
   * @param {string} colour
   */
  markerOf(team, colour) {
    return this.#boards.get(team)?.tracks[colour].marker;
  }
}

class Scoreboard {
  #names = el("div", { class: "ing-players" });
  #score = el("p", { class: "ing-score" });
  tracks = Object.fromEntries(COLOURS.map((colour) => [colour, newTrack(colour)]));
  #list = el(
    "ul",
    { class: "ing-tracks", dir: "ltr" },
    Object.values(this.tracks).map(({ row }) => row),
  );
  element = el(
    "div",
    { class: "ing-scoreboard", role: "group" },
    this.#names,
    this.#score,
    this.#list,
  );
  #t;

  /** @param {Translate} t */
  constructor(t) {
    this.#t = t;
  }

  /**
   * @param {Frame} frame
   * @param {Team} side
   * @param {number | null} mover
   */
  showNames({ names, seat: own, highlight }, { seats, name }, mover) {
    const lit = !!highlight?.includes("scores") && seats.some((seat) => seat === own);
    this.element.classList.toggle("ing-highlighted", lit);
    set(this.element, { "aria-label": name, "data-moving": seats.some((seat) => seat === mover) });
    const players = seats.map((seat) =>
      el(
        "p",
        { class: ["ing-player", seat === mover && "moving", seat === own && "own"] },
        el("span", { class: "ing-seat", "aria-hidden": true }, number(seat + 1)),
        el("bdi", { title: names[seat] }, names[seat]),
        seat === mover && el("span", { class: "visually-hidden" }, this.#t("scores.to_move")),
      ),
    );
    fill(this.#names, players);
  }

  /** @param {ByColour} markers */
  showMarkers(markers) {
    for (const [colour, { row, value, name }] of Object.entries(this.tracks)) {
      set(row, { style: { "--at": markers[colour] } });
      fill(value, number(markers[colour]));
      fill(name, this.#t(`symbol.${colour}`));
    }
  }

  /**
   * @param {Team} side
   * @param {string} winner
   */
  showScore({ markers, score }, winner) {
    const label = el("span", null, this.#t(`scores.${winner}`));
    const allLevel = new Set(Object.values(markers)).size === 1;
    fill(this.#score, label, " ", el("strong", null, number(score)));
    for (const [colour, { row, note }] of Object.entries(this.tracks)) {
      const decides = winner !== "total" && !allLevel && markers[colour] === score;
      row.classList.toggle("deciding", decides);
      fill(note, decides && this.#t("scores.deciding"));
    }
  }

  /** @param {ByColour} gains */
  showGains(gains) {
    for (const [colour, { row, gain }] of Object.entries(this.tracks)) {
      set(row, { style: { "--gain": gains[colour] ?? 0 } });
      fill(gain, colour in gains && `+${number(gains[colour])}`);
    }
  }
}

/** @param {string} colour */
function newTrack(colour) {
  const [name, note] = [
    el("span", { class: "visually-hidden" }),
    el("span", { class: "visually-hidden" }),
  ];
  const value = el("span", { class: "ing-value" });
  const gain = el("span", { class: "ing-gain", "aria-hidden": true });
  const marker = el("span", { class: "ing-marker" }, shapeIcon(colour));
  const row = el(
    "li",
    { class: "ing-track", style: { "--paint": PAINT[colour].face } },
    name,
    el("span", { class: "ing-groove" }),
    marker,
    value,
    gain,
    note,
  );
  return { row, name, value, gain, marker, note };
}

/** @param {Team[]} teams */
function trackLength(teams) {
  const farthest = Math.max(...teams.flatMap(({ markers }) => Object.values(markers)));
  return farthest < DEFAULT_LENGTH ? DEFAULT_LENGTH : GROWTH * (Math.floor(farthest / GROWTH) + 1);
}

/**
 * @param {Entry[]} entries
 * @param {ByColour} after
 */
function markersBefore(entries, after) {
  const gained = (/** @type {string} */ colour) =>
    entries.reduce((sum, { effects }) => sum + (effects.gains[colour] ?? 0), 0);
  return Object.fromEntries(COLOURS.map((colour) => [colour, after[colour] - gained(colour)]));
}
