// The scoreboards: six tracks for each team.

import { number } from "../../../i18n.js";
import { classes } from "../../../ui/classes.js";
import { h } from "../../../vendor/preact.js";
import { useRef } from "../../../vendor/preact-hooks.js";
import { COLOURS } from "../model/notation.js";
import { teamsOf } from "../model/teams.js";
import { PAINT, shapeIcon } from "../pieces/tile.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Team } from "../model/teams.js" */
/** @import { Scene } from "./scene.js" */

// A track without an end starts at the default length, and grows by as much as it needs.
const DEFAULT_LENGTH = 18;
const GROWTH = 6;
const MAX_HOLES = 36;

/** @param {{scene: Scene}} props */
export function Scoreboards({ scene }) {
  const teams = teamsOf(scene.frame);
  const length = scene.frame.position.track ?? trackLength(teams);
  const props = {
    class: "ing-scores",
    "data-teams": teams.length,
    "data-long": length > DEFAULT_LENGTH || null,
    style: {
      "--length": length,
      "--holes": length > MAX_HOLES ? length / GROWTH : length,
      "--default-length": DEFAULT_LENGTH,
    },
  };
  const scoreboards = teams.map((team) => h(Scoreboard, { key: team.team, scene, team }));
  return h("div", props, scoreboards);
}

/** @param {{scene: Scene, team: Team}} props */
function Scoreboard({ scene: { frame, animation, selection, t }, team }) {
  const { names, to_move } = frame;
  const winner = String(frame.options.winner);
  const isOwn = team.seats.some((seat) => seat === frame.seat);
  const pending = animation?.pending.filter(({ seat }) => team.seats.includes(seat)) ?? [];
  // Only the server knows a score, so the old one stands until all the team's points have arrived.
  const lastScored = useRef(/** @type {Team | null} */ (null));
  if (pending.length === 0) lastScored.current = team;
  const scored = lastScored.current;
  const hasDeciding =
    scored && winner !== "total" && new Set(Object.values(scored.markers)).size > 1;
  const gains = (isOwn && selection.preview?.gains) || {};
  const tracks = COLOURS.map((colour) => {
    const toCome = pending.reduce((sum, { effects }) => sum + (effects.gains[colour] ?? 0), 0);
    const deciding = !!hasDeciding && scored.markers[colour] === scored.score;
    return h(Track, {
      colour,
      value: team.markers[colour] - toCome,
      gain: gains[colour],
      deciding,
      t,
    });
  });
  const players = team.seats.map((seat) =>
    h(
      "p",
      { class: classes("ing-player", seat === to_move && "moving", seat === frame.seat && "own") },
      h("span", { class: "ing-seat", "aria-hidden": true }, number(seat + 1)),
      h("bdi", null, names[seat]),
      seat === to_move && h("span", { class: "visually-hidden" }, t("scores.to_move")),
    ),
  );
  const label = h("span", null, t(`scores.${winner}`));
  const highlighted = isOwn && frame.highlight?.includes("scores");
  return h(
    "div",
    {
      class: classes("ing-scoreboard", highlighted && "ing-highlighted"),
      role: "group",
      "aria-label": team.name,
      "data-team": team.team,
      "data-moving": team.seats.some((seat) => seat === to_move) || null,
    },
    h("div", { class: "ing-players" }, players),
    h("p", { class: "ing-score" }, scored && [label, " ", h("strong", null, number(scored.score))]),
    h("ul", { class: "ing-tracks", dir: "ltr" }, tracks),
  );
}

/** @param {{colour: string, value: number, gain?: number, deciding: boolean, t: Translate}} props */
function Track({ colour, value, gain = 0, deciding, t }) {
  const style = { "--paint": PAINT[colour].face, "--at": value, "--gain": gain };
  return h(
    "li",
    { class: classes("ing-track", deciding && "deciding"), style },
    h("span", { class: "visually-hidden" }, t(`symbol.${colour}`)),
    h("span", { class: "ing-groove" }),
    h("span", { class: "ing-marker", "data-marker": colour }, shapeIcon(colour)),
    h("span", { class: "ing-value" }, number(value)),
    h("span", { class: "ing-gain", "aria-hidden": true }, gain > 0 && `+${number(gain)}`),
    h("span", { class: "visually-hidden" }, deciding && t("scores.deciding")),
  );
}

/** @param {Team[]} teams */
function trackLength(teams) {
  const farthest = Math.max(...teams.flatMap(({ markers }) => Object.values(markers)));
  return farthest < DEFAULT_LENGTH ? DEFAULT_LENGTH : GROWTH * (Math.floor(farthest / GROWTH) + 1);
}
