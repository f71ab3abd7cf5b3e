// Moves, tiles and points in words.

import { list } from "../../../i18n.js";
import { pointsIn } from "../model/choices.js";

/** @import { Translate } from "../../../types.js" */
/** @import { Entry, Frame, Preview, Spot } from "../types.js" */

/**
 * @param {Entry} entry
 * @param {Frame} _frame
 * @param {Translate} t
 */
export function describe({ move, shown, effects }, _frame, t) {
  if (effects.halves.length === 0) {
    return t(`log.${move}`, { tiles: list(shown.map((tile) => tileText(tile, t))) });
  }
  const placement = t(`log.${effects.phase === "opening" ? "place" : effects.phase}`, {
    tile: placementText(effects.halves, t),
    points: gainsText(effects, t),
  });
  return [placement, ...effects.lapsed.map((phase) => t(`lapsed.${phase}`))].join(" ");
}

/**
 * @param {string} tile such as "RG"
 * @param {Translate} t
 */
export function tileText([first, second], t) {
  const colours = { first: t(`colour.${first}`), second: t(`colour.${second}`) };
  return t(first === second ? "tile.double" : "tile.mixed", colours);
}

/**
 * @param {Spot[]} placement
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
 * Counts the points that a stop on the track cuts off.
 * @param {Preview} preview
 */
export function pointsLost({ halves, gains }) {
  return Object.values(gains).reduce((left, gain) => left - gain, pointsIn(halves));
}
