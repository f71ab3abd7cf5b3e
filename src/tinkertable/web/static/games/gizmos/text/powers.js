// What a card does, in sentences.

import { bonusesOf } from "../model/cards.js";
import { partsText } from "./parts.js";

/** @import { Bonus, Card, Lasting, Production, Step, Trigger } from "#server/gizmos" */
/** @import { Translate } from "../../../types.js" */

/**
 * Words for each thing that a card does.
 * @param {Card} card
 * @param {Translate} t
 */
export function powerTexts(card, t) {
  const { level, when_built, produces, whenever, lasting } = card;
  const steps = stepsText(when_built, t);
  return {
    ability: steps && t(level ? "card.when_built" : "card.ability", { steps }),
    production: produces && productionText(produces, t),
    trigger: whenever && triggerText(whenever, t),
    lasting: lasting.map((each) => lastingText(each, t)).join(" "),
    bonus: bonusesOf(card)
      .map((each) => bonusText(each, t))
      .join(" "),
  };
}

/** @type {(steps: readonly Step[], t: Translate) => string} */
function stepsText(steps, t) {
  return steps
    .map(({ kind, parts, number }) =>
      t(`step.${kind}`, { parts: partsText(parts, t), count: number }),
    )
    .join(t("step.then"));
}

/** @type {(production: Production, t: Translate) => string} */
function productionText({ trigger, yields }, t) {
  const colour = t(`colour.${trigger}`);
  if (yields.length > 1)
    return t("card.produces.several", { trigger: colour, parts: partsText(yields, t) });
  return t("card.produces", { trigger: colour, yields: t(`colour.${yields}`) });
}

/** @param {{colour: string | null, level: number | null}} sort of gizmos or parts */
function sortKey({ colour, level }) {
  return level ? "level" : colour ? "colour" : "all";
}

/** @type {(trigger: Trigger, t: Translate) => string} */
function triggerText(trigger, t) {
  const { event, colour, level } = trigger;
  return t(event === "build" ? `trigger.build.${sortKey(trigger)}` : `trigger.${event}`, {
    steps: stepsText(trigger.steps, t),
    colour: colour && t(`colour.${colour}`),
    level,
  });
}

/** @type {(lasting: Lasting, t: Translate) => string} */
function lastingText(lasting, t) {
  const { kind, parts, number, level } = lasting;
  const colour = kind === "wild" ? parts : lasting.colour;
  return t(kind === "discount" ? `lasting.discount.${sortKey(lasting)}` : `lasting.${kind}`, {
    parts: partsText(parts, t),
    count: number,
    colour: colour && t(`colours.${colour}`),
    level,
  });
}

/** @type {(bonus: Bonus, t: Translate) => string} */
function bonusText(bonus, t) {
  const { per, things, colour, level, most } = bonus;
  const points = t("points", { count: Math.abs(bonus.points) });
  const kind = bonus.points < 0 ? "penalty" : "bonus";
  if (!things) return t(`${kind}.flat`, { points });
  const counted = t(`${most ? "most" : "bonus"}.${things}.${sortKey(bonus)}`, {
    count: per,
    level,
    colour: colour && t(`${per === 1 && !most ? "colour" : "colours"}.${colour}`),
  });
  return most
    ? t(`${kind}.most`, { points, things: counted })
    : t(`${kind}.per`, { points, each: counted });
}
