// What to call the players, and how to say who won.

import { list, t } from "../i18n.js";

/** @import { Dropout, GameRecord, Result, Seat, Summary } from "#server/api" */

/** @param {string} bot */
export function botName(bot) {
  return t.has(`bot.${bot}`) ? t(`bot.${bot}`) : bot;
}

/** @param {number} seat */
export function defaultName(seat) {
  return t("name.player", { number: seat + 1 });
}

/**
 * The people's own names, whoever is playing for them. Equal names are told apart by numbers.
 * @param {Seat[]} seats
 */
export function namesOf(seats) {
  const names = seats.map(({ name, bot, person }, seat) =>
    person || !bot ? name || defaultName(seat) : botName(bot),
  );
  return numberEqual(names);
}

/**
 * A record calls a bot what the library does, such as `beginner`.
 * @param {GameRecord} record
 */
export function namesInRecord({ players, names = [] }) {
  const given = Array.from({ length: players }, (_, seat) => names[seat] || defaultName(seat));
  return numberEqual(given.map((name) => (/^[a-z]+$/.test(name) ? botName(name) : name)));
}

/** @param {string[]} names of people at a real table, some of which may be empty */
export function namesInBox(names) {
  return numberEqual(names.map((name, seat) => name || defaultName(seat)));
}

/** @param {string[]} names */
function numberEqual(names) {
  return names.map((name, seat) => {
    if (names.indexOf(name) === names.lastIndexOf(name)) return name;
    const number = names.slice(0, seat + 1).filter((other) => other === name).length;
    return t("name.numbered", { name, number });
  });
}

/**
 * The names for a board, which say where a bot stands in.
 * @param {Seat[]} seats
 */
export function boardNames(seats) {
  return namesOf(seats).map((name, seat) =>
    seats[seat].person && seats[seat].bot ? t("name.standIn", { name }) : name,
  );
}

/**
 * Who made each move of a log: the seat's person, or the bot that stood in at the time.
 * @param {Summary} table
 * @param {{seat: number}[]} log
 */
export function moverNames({ seats, stand_ins }, log) {
  const names = namesOf(seats);
  return log.map(({ seat }, index) => {
    const changes = stand_ins?.[seat].filter((moves) => moves <= index).length ?? 0;
    return changes % 2 ? t("name.standIn", { name: names[seat] }) : names[seat];
  });
}

/**
 * @param {{scores: number[], ranks: number[] | null}} result of a game that is over
 * @param {string[]} names
 * @param {number[]} mine the seats at this screen
 */
export function resultText({ scores, ranks }, names, mine) {
  if (!ranks) return t("result.aborted");
  if (names.length === 1) return t("result.solo", { score: scores[0] });
  const winners = names.filter((_, seat) => ranks[seat] === 1);
  if (winners.length === names.length) return t("result.draw");
  if (winners.length > 1) return t("result.shared", { names: list(winners) });
  if (mine.length === 1 && ranks[mine[0]] === 1) return t("result.you");
  return t("result.winner", { name: winners[0] });
}

/**
 * Why a game has a result that its rules did not bring.
 * @param {{result?: Result, dropouts?: Dropout[], names: string[]}} frame
 */
export function dropoutText({ result, dropouts = [], names }) {
  const told = dropouts.map(({ seat, reason }) => t(`notice.${reason}`, { name: names[seat] }));
  return told.join(" ") || t(result?.ranks ? "result.early" : "result.aborted");
}
