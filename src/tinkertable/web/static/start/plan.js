// A plan for a new game: who plays and by which options. The last one is remembered.

import { withCompileNotice } from "../games.js";
import { list, t } from "../i18n.js";
import { post } from "../net/api.js";
import { openTable } from "../net/claims.js";
import { ensurePlayer, myName } from "../net/player.js";
import { ownerToken } from "../net/tokens.js";
import { readStored, writeStored } from "../storage.js";
import { botName } from "../table/names.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";

/** @import { Catalogue, GameInfo } from "#server/api" */
/** @import { Options, Preset } from "../types.js" */

/**
 * `who` is one of PEOPLE, or a bot's name. A friend with a `player` is to be challenged.
 * @typedef {{seconds?: number | null, increment?: number, days?: number | null}} Pace
 * @typedef {{who: string, name?: string, player?: string}} PlannedSeat
 * @typedef {{seats: PlannedSeat[], shuffle: boolean, options: Options, clock: Pace | null, rated: boolean}} Plan
 */

export const PEOPLE = ["me", "here", "friend"];

/**
 * The last plan, less whatever this server no longer offers.
 * @param {GameInfo} game
 * @param {Catalogue} catalogue
 * @returns {Plan}
 */
export function lastPlan(game, { bots, default_bot }) {
  /** @type {Partial<Plan> & {chairs?: PlannedSeat[]}} */
  const stored = readStored(`plan.${game.name}`, {});
  const { chairs: seats = [], shuffle = true, options = {}, clock = null, rated = false } = stored;
  const known = [...PEOPLE, ...bots.map((bot) => bot.name)];
  const fit = game.players.includes(seats.length) && seats.every(({ who }) => known.includes(who));
  return {
    seats: fit ? seats : [{ who: "me" }, { who: default_bot }],
    shuffle,
    options: usableOptions(game, options),
    clock,
    rated,
  };
}

/**
 * Every option, with its default in place of a value that is missing or no longer offered.
 * @param {GameInfo} game
 * @param {Options} options
 * @returns {Options}
 */
export function usableOptions(game, options) {
  const values = game.options.map(({ name, values, upload }) => {
    const usable = values.includes(options[name]) || (upload && name in options);
    return [name, usable ? options[name] : values[0]];
  });
  return Object.fromEntries(values);
}

/**
 * @param {GameInfo} game
 * @param {Plan} plan whose seats are stored as `chairs`, as browsers already hold them
 */
export function savePlan(game, { seats, ...rest }) {
  writeStored(`plan.${game.name}`, { chairs: seats, ...rest });
}

/** @param {PlannedSeat} seat */
export function isLocal({ who }) {
  return who === "me" || who === "here";
}

/** @param {PlannedSeat} seat */
function isChallenge({ who, player }) {
  return who === "friend" && player !== undefined;
}

/**
 * A preset is known by the options in which the presets differ.
 * @param {Preset[]} presets
 * @param {Options} chosen
 */
export function presetOf(presets, chosen) {
  /** @param {[string, unknown]} option */
  const fits = ([name, value]) =>
    chosen[name] === value || presets.every(({ options }) => options[name] === value);
  return presets.find(({ options }) => Object.entries(options).every(fits));
}

/** @type {(plan: Plan, level: string) => Plan} */
export const withLevel = (plan, level) => ({
  ...plan,
  seats: plan.seats.map((seat) => (PEOPLE.includes(seat.who) ? seat : { ...seat, who: level })),
});

/** @param {Catalogue} catalogue */
export function levelChoices({ bots }) {
  return bots
    .filter(({ level }) => level)
    .map(({ name }) => ({ value: name, label: t(`level.${name}`) }));
}

/**
 * The level of a plan's bots, if they all have the same one.
 * @param {Plan} plan
 * @param {Catalogue} catalogue
 */
export function levelOf({ seats }, { bots }) {
  const kinds = new Set(seats.map(({ who }) => who).filter((who) => !PEOPLE.includes(who)));
  return bots.find(({ name, level }) => level && kinds.size === 1 && kinds.has(name))?.name;
}

/**
 * @param {Plan} plan
 * @param {boolean} countBots whether to count them and not name them, as their level is shown
 */
export function describeOpponents({ seats }, countBots) {
  const friends = seats.filter((seat) => seat.who === "friend" && !isChallenge(seat)).length;
  const others = seats
    .filter(
      (seat) =>
        seat.who === "here" || isChallenge(seat) || !(countBots || PEOPLE.includes(seat.who)),
    )
    .map(({ who, name }) => (PEOPLE.includes(who) ? name || t("plan.guest") : botName(who)));
  const bots = seats.filter(({ who }) => !PEOPLE.includes(who)).length;
  if (countBots) others.push(t("plan.bots", { count: bots }));
  if (friends) others.push(t("plan.friends", { count: friends }));
  if (!seats.some(({ who }) => who === "me")) return list(others);
  return others.length ? t("plan.with", { names: list(others) }) : t("plan.alone");
}

/**
 * Says which options are the player's own, and no built-in ones.
 * @param {import("../games.js").Listing} game
 * @param {Plan} plan
 */
export function describeUploads(game, { options }) {
  return game.options
    .filter(({ name, upload }) => upload && typeof options[name] === "object")
    .map(({ name }) => game.t(`option.${name}.own`));
}

/**
 * Makes the table, seats everyone at this screen, and goes there.
 * @param {GameInfo} game
 * @param {Plan} plan
 */
export async function startGame(game, plan) {
  const { shuffle, options, clock } = plan;
  const rated = plan.rated && !plan.seats.some(({ who }) => who === "here");
  // Where the order is drawn, seats are claimed as listed, so those who are here come first.
  const ordered = [...plan.seats].sort((a, b) => (shuffle ? +isLocal(b) - +isLocal(a) : 0));
  const seats = ordered.map(({ who }) => (PEOPLE.includes(who) ? "person" : who));
  const people = ordered.flatMap((seat, index) => {
    const name = (seat.who === "me" ? myName() : (seat.name ?? "")).trim();
    return isLocal(seat) ? { name, seat: shuffle ? undefined : index } : [];
  });
  await ensurePlayer();
  const body = { game: game.name, options, seats, shuffle, clock, rated };
  const id = await withCompileNotice(game, openTable("/api/tables", body, people));
  for (const [index, planned] of ordered.entries()) {
    if (!isChallenge(planned)) continue;
    const challenge = { player: planned.player, seat: shuffle ? undefined : index };
    // If that fails, the seat is still there to be offered by link.
    await attempt(() => post(`/app/tables/${id}/challenges`, challenge, ownerToken(id)));
  }
  savePlan(game, { ...plan, rated });
  location.hash = urls.table(id);
}
