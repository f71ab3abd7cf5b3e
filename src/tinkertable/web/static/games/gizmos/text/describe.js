// Cards and moves in words.

import { language, list } from "../../../i18n.js";
import fa from "../strings/card-names/fa.js";
import it from "../strings/card-names/it.js";
import { handfulText, partsText } from "./parts.js";
import { powerTexts } from "./powers.js";

/** @import { Card, Outcome, Player } from "#server/gizmos" */
/** @import { Translate } from "../../../types.js" */
/** @import { Cards, Entry, Frame } from "../types.js" */

// These go by the English name and not by the id, so that a card that a user renames keeps its name.
/** @type {Record<string, string>} */
const NAMES = { fa, it }[language] ?? {};

/** @param {Card} card */
export function cardName(card) {
  return Object.hasOwn(NAMES, card.name) ? NAMES[card.name] : card.name;
}

/** @type {(ids: readonly string[], cards: Cards) => string} */
function namesText(ids, cards) {
  return list(ids.map((id) => cardName(cards[id])));
}

/**
 * What sort of card it is: its colour and level.
 * @param {Card} card
 * @param {Translate} t
 */
export function kindText(card, t) {
  if (!card.level) return t("card.inventor");
  return t("card.kind", { colour: t(`colour.${card.colour}`), count: card.level });
}

/**
 * All of a card, as a screen reader should say it.
 * @param {Card} card
 * @param {Translate} t
 * @param {string} [remark] how it stands in the game, which comes early since it matters most
 */
export function cardText(card, t, remark) {
  const cost = card.level && t("card.cost", { parts: partsText(card.cost, t) });
  const powers = Object.values(powerTexts(card, t));
  return [`${cardName(card)}.`, remark, kindText(card, t), cost, ...powers]
    .filter(Boolean)
    .join(" ");
}

/**
 * How one of a player's cards stands: whether it is turned, and what its bonus is worth.
 * @param {string} id
 * @param {Player} player
 * @param {Translate} t
 */
export function cardRemark(id, { inventor, turned, bonuses }, t) {
  const bonus = Object.hasOwn(bonuses, id) && t("bonus.now", { count: bonuses[id] });
  return [id === inventor && turned && t("inventor.used"), bonus].filter(Boolean).join(" ");
}

/**
 * What a move would bring, as short phrases. Those about parts come with the parts, to be drawn.
 * @param {Outcome | null} outcome
 * @param {Cards} cards
 * @param {Translate} t
 * @param {boolean} [building] if not, points that no ability scores come from bonuses
 * @returns {{key: string, text: string, parts?: string}[]}
 */
export function outcomePhrases(outcome, cards, t, building = false) {
  if (!outcome) return [];
  const { paid, direct, made, given_up, lost, scored, triggered, then, amount } = outcome;
  const flows = Object.entries({ paid, direct, made, given_up });
  const points = outcome.points - (building ? 0 : scored);
  const facts = [
    triggered.length > 0 && {
      key: "triggered",
      text: t("outcome.triggered", { cards: namesText(triggered, cards) }),
    },
    scored && !building && { key: "points", text: t("outcome.scores", { count: scored }) },
    lost && { key: "lost", text: t("outcome.lost", { count: lost }) },
    points > 0 && {
      key: "points",
      text: t(building ? "outcome.scores" : "outcome.rises", { count: points }),
    },
    points < 0 && {
      key: "points",
      text: t(building ? "outcome.costs" : "outcome.drops", { count: -points }),
    },
    then && { key: "then", text: t(`outcome.then.${then}`, { count: amount }) },
  ];
  return [
    ...flows
      .filter(([, parts]) => parts)
      .map(([key, parts]) => ({ key, text: t(`outcome.${key}`), parts })),
    ...facts.filter((fact) => !!fact),
  ];
}

/**
 * @param {Outcome | null} outcome
 * @param {Cards} cards
 * @param {Translate} t
 */
export function outcomeText(outcome, cards, t) {
  const phrases = outcomePhrases(outcome, cards, t);
  return phrases
    .map(({ text, parts }) => (parts ? `${text} ${partsText(parts, t)}.` : `${text}.`))
    .join(" ");
}

/**
 * A move that was made, to follow the player's name.
 * @param {Entry} entry
 * @param {Frame} frame
 * @param {Translate} t
 */
export function describe(entry, frame, t) {
  const { move, effects } = entry;
  // A pick may be an ability's last, and the steps after it then bring parts of their own.
  const named = /^(?:take|pick) (.*)/.exec(move)?.[1] ?? "";
  const gained = [...named].reduce((left, part) => left.replace(part, ""), effects.direct);
  const { made, given_up, triggered } = effects;
  const phrases = [
    actionText(entry, frame, t),
    triggered.length > 0 &&
      t("log.triggered", { cards: namesText(triggered, frame.components.cards) }),
    gained && t("log.gained", { parts: partsText(gained, t) }),
    made && t("log.made", { parts: partsText(made, t) }),
    effects.lost && t("log.lost", { count: effects.lost }),
    given_up && t("log.given_up", { parts: partsText(given_up, t) }),
    effects.scored && t("log.scored", { count: effects.scored }),
  ];
  return phrases.filter(Boolean).join(t("log.and"));
}

/**
 * What a player did, without what came of it.
 * @param {Entry} entry
 * @param {Frame} frame
 * @param {Translate} t
 */
export function actionText({ seat, move, effects }, { components, position }, t) {
  const [verb, object] = move.split(" ");
  if (verb === "take") return t("log.take", { parts: handfulText(object, t) });
  if (verb === "pick" || verb === "discard")
    return t(`log.${verb}`, { parts: partsText(object, t) });
  if (verb === "skip") return t(`log.skip.${effects.phase}`);
  const card = cardName(components.cards[object ?? position.players[seat].inventor]);
  return t(effects.phase === "free build" ? "log.build.free build" : `log.${verb}`, { card });
}

/**
 * Why this round is the last, or why the game ended.
 * @param {Frame} frame
 * @param {Translate} t
 */
export function endingText({ position, names, over }, t) {
  const built = position.players.map(({ machine }) => machine.length);
  const count = Math.max(...built);
  const name = names[built.indexOf(count)];
  return t(over ? `ended.${position.ending}` : `last_round.${position.ending}`, { name, count });
}
