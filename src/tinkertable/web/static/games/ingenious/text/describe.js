// Moves, tiles, points and endings in words.

import { list } from "../../../i18n.js";
import { firstDifference, rankedTeams } from "../model/teams.js";

/** @import { Translate } from "../../../types.js" */
/** @import { RankedTeam } from "../model/teams.js" */
/** @import { Entry, Frame, Preview, HalfTile } from "../types.js" */

/**
 * @param {Entry} entry
 * @param {Frame} _frame
 * @param {Translate} t
 */
export function describe({ move, shown, effects }, _frame, t) {
  if (effects.halves.length === 0) {
    return t(`log.${verbOf(move, shown)}`, { tiles: list(shown.map((tile) => tileText(tile, t))) });
  }
  const placement = t(`log.${effects.phase === "opening" ? "place" : effects.phase}`, {
    tile: placementText(effects.halves, t),
    points: gainsText(effects, t),
  });
  return [placement, ...effects.lapsed.map((phase) => t(`lapsed.${phase}`))].join(" ");
}

/** @type {(move: string, shown: string[]) => string} A real swap may be entered without its tiles. */
const verbOf = (move, shown) => (move === "swap" && !shown.length ? "swap_unseen" : move);

/**
 * @param {string} tile such as "RG"
 * @param {Translate} t
 */
export function tileText([first, second], t) {
  const colours = { first: t(`colour.${first}`), second: t(`colour.${second}`) };
  return t(first === second ? "tile.double" : "tile.mixed", colours);
}

/**
 * @param {HalfTile[]} placement
 * @param {Translate} t
 */
export function placementText(placement, t) {
  return list(
    placement.map(({ cell, colour }) => t("tile.half", { cell, colour: t(`colour.${colour}`) })),
  );
}

/**
 * @param {Preview} preview
 * @param {Translate} t
 */
export function gainsText({ gains, bonuses }, t) {
  const parts = Object.entries(gains).map(([colour, count]) =>
    t("points.colour", { count, colour: t(`colour.${colour}`) }),
  );
  if (bonuses) parts.push(t("points.bonus", { count: bonuses }));
  return parts.length ? list(parts) : t("points.none");
}

/**
 * What the board cannot show of a move, if anything.
 * @param {Entry} entry
 * @param {Frame} frame
 * @param {Translate} t
 */
export function calloutText(entry, { names, over, log }, t) {
  const { halves, bonuses, lapsed } = entry.effects;
  const name = names[entry.seat];
  const endsGame = over && entry === log.at(-1);
  const sentences = [
    halves.length === 0 && t(`callout.${verbOf(entry.move, entry.shown)}`, { name }),
    bonuses > 0 && !endsGame && t("callout.bonus", { name, count: bonuses }),
    ...lapsed.map((phase) => t(`lapsed.${phase}`)),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * Why the game ended, and what decided it.
 * @param {Frame} frame
 * @param {Translate} t
 */
export function endingText(frame, t) {
  const teams = rankedTeams(frame);
  const outright = Object.values(teams[0].markers).every((at) => at === frame.position.track);
  const reason = frame.log.at(-1)?.move === "pass" ? "passes" : outright ? "outright" : "full";
  return `${t(`end.${reason}`)} ${winnerText(teams, String(frame.options.winner), t)}`;
}

/**
 * @param {RankedTeam[]} teams
 * @param {string} winner the option
 * @param {Translate} t
 */
function winnerText(teams, winner, t) {
  const [first, second] = teams;
  if (!second) return t(`end.solo.${winner}`, { score: first.score });
  const at = firstDifference(first, second);
  const names = list(teams.flatMap(({ rank, name }) => (rank === 1 ? name : [])));
  if (at < 0) return t("end.shared", { names });
  const values = { best: first.rankKey[at].value, next: second.rankKey[at].value };
  if (at === 0) return t(`end.${winner}`, values);
  const place = winner === "total" ? at : at + 1;
  const marker = t(`end.marker.${winner === "highest" ? "highest" : "lowest"}.${place}`);
  return t("end.tie_break", { score: first.score, marker, ...values });
}
