// Cards, parts and moves in words.

import { language, list } from "../../../i18n.js";
import { colourCounts, producedParts } from "../model/parts.js";
import fa from "../strings/card-names/fa.js";
import it from "../strings/card-names/it.js";

/** @import { Bonus, Card, Outcome, Player, Step } from "#server/gizmos" */
/** @import { Translate } from "../../../types.js" */
/** @import { Cards, Entry, Frame } from "../types.js" */

// These go by the English name and not by the id, so that a card that a user renames keeps its name.
/** @type {Record<string, string>} */
const NAMES = { fa, it }[language] ?? {};

/** @param {Card} card */
export function cardName(card) {
  return Object.hasOwn(NAMES, card.name) ? NAMES[card.name] : card.name;
}

/**
 * @param {string} parts
 * @param {Translate} t
 */
export function partsText(parts, t) {
  const each = colourCounts(parts).map(([colour, count]) => t(`parts.${colour}`, { count }));
  return each.length ? list(each) : t("parts.none");
}

/**
 * The parts that a move names. The four different ones have a shorter name than their list.
 * @param {string} parts
 * @param {Translate} t
 */
export function handfulText(parts, t) {
  return parts === "RBGY" ? t("parts.each") : partsText(parts, t);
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
 * A sentence for each thing that a card does.
 * @param {Card} card
 * @param {Translate} t
 */
export function powerTexts({ level, when_built, produces, bonus }, t) {
  const steps = when_built.map((step) => stepText(step, t)).join(t("step.then"));
  return {
    ability: steps && t(level ? "card.when_built" : "card.ability", { steps }),
    production:
      produces &&
      t("card.produces", {
        trigger: t(`colour.${produces.trigger}`),
        yields: t(`colour.${produces.yields}`),
      }),
    bonus: bonus && bonusText(bonus, t),
  };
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
 * @param {boolean} [building] if not, any points come from bonuses that count parts
 * @returns {{key: string, text: string, parts?: string}[]}
 */
export function outcomePhrases(outcome, cards, t, building = false) {
  if (!outcome) return [];
  const { paid, direct, lost, points, then, amount } = outcome;
  const flows = Object.entries({ paid, direct, made: producedParts(outcome, cards) });
  const facts = [
    lost && { key: "lost", text: t("outcome.lost", { count: lost }) },
    points > 0 && {
      key: "points",
      text: t(building ? "outcome.scores" : "outcome.rises", { count: points }),
    },
    points < 0 && { key: "points", text: t("outcome.drops", { count: -points }) },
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
  const made = producedParts(effects, frame.components.cards);
  const phrases = [
    actionText(entry, frame, t),
    gained && t("log.gained", { parts: partsText(gained, t) }),
    made && t("log.made", { parts: partsText(made, t) }),
    effects.lost && t("log.lost", { count: effects.lost }),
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

/**
 * @param {Step} step
 * @param {Translate} t
 */
function stepText({ kind, parts, number }, t) {
  return t(`step.${kind}`, { parts: partsText(parts, t), count: number });
}

/**
 * @param {Bonus} bonus
 * @param {Translate} t
 */
function bonusText({ points, per, things, colour, level }, t) {
  const worth = t("points", { count: points });
  if (!things) return t("bonus.flat", { points: worth });
  const sort = level ? "level" : colour ? "colour" : "all";
  const each = t(`bonus.${things}.${sort}`, {
    count: per,
    level,
    colour: colour && t(`${per === 1 ? "colour" : "colours"}.${colour}`),
  });
  return t("bonus.per", { points: worth, each });
}
