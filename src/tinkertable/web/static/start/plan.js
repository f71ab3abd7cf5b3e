// A plan for a new game: who plays and by which options. The last one is remembered.

import { withCompileNotice } from "../games.js";
import { list, t } from "../i18n.js";
import { post } from "../net/api.js";
import { saveTokens } from "../net/tokens.js";
import { readStored, writeStored } from "../storage.js";
import { claimSeat } from "../table/actions.js";
import { botName } from "../table/names.js";
import { urls } from "../urls.js";
import { myName } from "./name.js";

/** @import { Catalogue, GameInfo } from "../net/types.js" */
/** @import { Options } from "../types.js" */

/** @typedef {{who: string, name?: string}} PlannedSeat `who` is one of PEOPLE, or a bot's name */
/** @typedef {{chairs: PlannedSeat[], shuffle: boolean, options: Options}} Plan */

export const PEOPLE = ["me", "here", "friend"];

/**
 * The last plan, less whatever this server no longer offers.
 * @param {GameInfo} game
 * @param {Catalogue} catalogue
 * @returns {Plan}
 */
export function lastPlan(game, { bots, default_bot }) {
  /** @type {Partial<Plan>} */
  const { chairs = [], shuffle = true, options = {} } = readStored(`plan.${game.name}`, {});
  const known = [...PEOPLE, ...bots.map((bot) => bot.name)];
  const fit =
    game.players.includes(chairs.length) && chairs.every(({ who }) => known.includes(who));
  const values = game.options.map(({ name, values, upload }) => {
    const usable = values.includes(options[name]) || (upload && name in options);
    return [name, usable ? options[name] : values[0]];
  });
  return {
    chairs: fit ? chairs : [{ who: "me" }, { who: default_bot }],
    shuffle,
    options: Object.fromEntries(values),
  };
}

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
export function levelOf({ chairs }, { bots }) {
  const kinds = new Set(chairs.map(({ who }) => who).filter((who) => !PEOPLE.includes(who)));
  return bots.find(({ name, level }) => level && kinds.size === 1 && kinds.has(name))?.name;
}

/**
 * @param {Plan} plan
 * @param {boolean} countBots whether to count them and not name them, as their level is shown
 */
export function describeOpponents({ chairs }, countBots) {
  const friends = chairs.filter(({ who }) => who === "friend").length;
  const others = chairs
    .filter(({ who }) => who === "here" || !(countBots || PEOPLE.includes(who)))
    .map(({ who, name }) => (who === "here" ? name || t("plan.guest") : botName(who)));
  const bots = chairs.filter(({ who }) => !PEOPLE.includes(who)).length;
  if (countBots) others.push(t("plan.bots", { count: bots }));
  if (friends) others.push(t("plan.friends", { count: friends }));
  if (!chairs.some(({ who }) => who === "me")) return list(others);
  return others.length ? t("plan.with", { names: list(others) }) : t("plan.alone");
}

/**
 * Makes the table, seats everyone at this screen, and goes there.
 * @param {GameInfo} game
 * @param {Plan} plan
 */
export async function start(game, plan) {
  const { shuffle, options } = plan;
  const isHere = (/** @type {PlannedSeat} */ { who }) => who === "me" || who === "here";
  // Where the order is drawn, seats are claimed as listed, so those who are here come first.
  const chairs = [...plan.chairs].sort((a, b) => (shuffle ? +isHere(b) - +isHere(a) : 0));
  const seats = chairs.map(({ who }) => (PEOPLE.includes(who) ? "person" : who));
  const making = post("/api/tables", { game: game.name, options, seats, shuffle });
  const { id, invite, owner } = await withCompileNotice(game, making);
  writeStored(`plan.${game.name}`, plan);
  saveTokens(id, { invite, owner });
  for (const [index, chair] of chairs.entries()) {
    const name = (chair.who === "me" ? myName() : (chair.name ?? "")).trim();
    if (isHere(chair)) await claimSeat(id, { invite, name, seat: shuffle ? undefined : index });
  }
  location.hash = urls.table(id);
}
