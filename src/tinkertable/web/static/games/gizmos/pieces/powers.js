// What a card does, as lines of icons.

import { number } from "../../../i18n.js";
import { h } from "../../../vendor/preact.js";
import { bonusesOf } from "../model/cards.js";
import { colourIcon, icon, levelIcon, partCounts, partIcon, pointsBadge, signed } from "./icons.js";

/** @import { Bonus, Card, Lasting, Step, Trigger } from "#server/gizmos" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */

const MAX_DRAWN_SINGLY = 4;

/** @type {(kind: string, ...icons: ComponentChildren[]) => ComponentChildren} */
const line = (kind, ...icons) => h("span", { class: `gz-power gz-power-${kind}` }, icons);

/** @type {(...icons: ComponentChildren[]) => ComponentChildren} icons that stay on one line */
const group = (...icons) => h("span", { class: "gz-step" }, icons);

/**
 * The lines are in the order of `powerTexts`. A power that the card lacks is null.
 * @param {Card} card
 */
export function powerIcons(card) {
  const { when_built, produces, whenever, lasting } = card;
  const bonuses = bonusesOf(card).map((bonus) =>
    group(pointsBadge(bonus.points, "+"), bonusIcons(bonus)),
  );
  const steps = when_built.map((step, at) => group(at ? "+" : icon("arrow"), stepIcons(step)));
  const changes = lasting.map((each, at) => group(at ? "" : icon("lasting"), lastingIcons(each)));
  const yields = produces && [...produces.yields].map(partIcon);
  return {
    ability: steps.length ? line("ability", steps) : null,
    production:
      produces &&
      line("production", icon("cog"), partIcon(produces.trigger), icon("leads"), yields),
    trigger: whenever && line("trigger", triggerIcons(whenever)),
    lasting: changes.length ? line("lasting", changes) : null,
    bonus: bonuses.length ? line("bonus", bonuses) : null,
  };
}

/**
 * About how many lines the icons take on a card in a row.
 * @param {Card} card
 */
export function countLines(card) {
  const { when_built, produces, whenever, lasting } = card;
  const trigger = whenever ? 1 + Math.ceil(whenever.steps.length / 2) : 0;
  return when_built.length + (produces ? 1 : 0) + trigger + lasting.length + bonusesOf(card).length;
}

/** @param {string} parts */
function partIcons(parts) {
  const singly = parts.length <= Math.max(MAX_DRAWN_SINGLY, new Set(parts).size);
  return singly ? [...parts].map(partIcon) : partCounts(parts);
}

/** @param {Step} step */
function stepIcons({ kind, parts, number: amount }) {
  if (kind === "reserve") return icon("reserve");
  if (kind === "free build") return [icon("hammer"), levelIcon(amount)];
  if (kind === "gain") return partIcons(parts);
  if (kind === "lose") return [icon("lose"), partIcons(parts)];
  if (kind === "score") return pointsBadge(amount);
  if (amount > MAX_DRAWN_SINGLY) return [number(amount), icon("any")];
  return Array.from({ length: amount }, () => icon("any"));
}

/** @param {{colour: string | null, level: number | null}} sort of gizmos; null if it is all */
function sortIcon({ colour, level }) {
  const onCard = colour ? colourIcon(colour) : level && levelIcon(level);
  return onCard ? h("span", { class: "gz-little-card" }, onCard) : null;
}

/** @param {Trigger} trigger */
function triggerIcons(trigger) {
  const event = /** @type {const} */ ({ build: "hammer", reserve: "reserve", invent: "inventor" });
  return [
    group(icon("trigger"), icon(event[trigger.event]), sortIcon(trigger), icon("leads")),
    trigger.steps.map((step, at) => group(at > 0 && "+", stepIcons(step))),
  ];
}

/** @param {Lasting} lasting */
function lastingIcons(lasting) {
  const { kind, parts, number: amount } = lasting;
  if (kind === "no reserve") return icon("barred");
  if (kind === "wild") return [partIcon(parts), "=", icon("any")];
  if (kind === "discount") return [icon("discount"), partIcons(parts), sortIcon(lasting)];
  return [icon("store"), signed(kind === "store up" ? amount : -amount)];
}

/** @param {Bonus} bonus */
function bonusIcons(bonus) {
  const { per, things, colour, most } = bonus;
  if (!things) return null;
  const thing = {
    gizmos: sortIcon(bonus) ?? icon("gizmo"),
    parts: colour ? partIcon(colour) : icon("parts"),
    "reserved cards": icon("reserve"),
    "gizmo colours": icon("colours"),
  }[things];
  return [most ? icon("most") : "/", per > 1 && number(per), thing];
}
