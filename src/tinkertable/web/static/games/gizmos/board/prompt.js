// The line that says what there is to decide, what the selection would bring, and confirms it.

import { el } from "../../../dom.js";
import { direction, number } from "../../../i18n.js";
import { colourCounts } from "../model/parts.js";
import { lackingFor, movesFor, primaryMove, selectedOutcome } from "../model/selection.js";
import { hiddenText, icon, part, tally } from "../pieces/icons.js";
import {
  cardName,
  describe,
  endingText,
  handfulText,
  outcomePhrases,
  partsText,
} from "../text/describe.js";
import { highlightClass } from "./item-button.js";

/** @import { Child } from "../../../dom.js" */
/** @import { Scene } from "../types.js" */

/** @typedef {{title: string, detail?: Child, buttons?: (HTMLElement | false)[]}} Lines */

/** @param {Scene} scene */
export function prompt(scene) {
  const { frame, selection, t } = scene;
  const { title, detail, buttons = [] } = promptContent(scene);
  return el(
    "div",
    {
      class: ["gz-prompt panel", frame.choices && "gz-active", highlightClass(scene, "prompt")],
      dir: direction,
      tabindex: -1,
      role: "group",
      "aria-labelledby": "gz-title",
      "data-key": "prompt",
      "data-phase": frame.choices ? frame.position.phase : "none",
    },
    round(scene),
    el(
      "div",
      { class: "gz-message" },
      el(
        "p",
        { class: "gz-title", id: "gz-title" },
        selection.hinted && el("span", { class: "gz-hint" }, frame.hintTitle ?? t("prompt.hint")),
        title,
      ),
      el("div", { class: "gz-detail", id: "gz-detail" }, detail),
    ),
    el("div", { class: "gz-buttons" }, buttons),
  );
}

/**
 * What the player to move is asked, before anything is selected.
 * @param {Scene} scene
 */
export function question({ frame: { position, names, to_move }, shared, t }) {
  if (shared && position.phase === "action")
    return t("prompt.named", { name: names[to_move ?? 0] });
  return t(`prompt.${position.phase}`, { count: position.amount });
}

/** @param {Scene} scene */
function round({ frame, t }) {
  const { round, ending } = frame.position;
  if (ending && !frame.over) {
    return el("p", { class: "gz-round gz-last" }, t("round.last"));
  }
  return el("p", { class: "gz-round" }, t("round"), " ", el("b", null, number(round)));
}

/**
 * @param {Scene} scene
 * @returns {Lines}
 */
function promptContent(scene) {
  const { frame, selection, t } = scene;
  const { phase, amount } = frame.position;
  if (frame.over) return { title: t("prompt.over"), detail: endingText(frame, t) };
  if (frame.caption) return { title: frame.caption };
  if (!frame.choices) {
    const name = frame.names[frame.to_move ?? 0];
    return { title: t(`waiting.${phase}`, { name, count: amount }), detail: lastMove(scene) };
  }
  if (phase === "discard") return discardContent(scene);
  if (selection.item) return selectionContent(scene, selection.item);
  const skip = "skip" in frame.choices.moves && confirm(scene, "skip", selection.hinted === "skip");
  const detail = (phase === "action" && lastMove(scene)) || t(`prompt.${phase}.help`);
  return { title: question(scene), detail, buttons: [skip] };
}

/**
 * That this round is the last, or else the latest move: on a phone the log is out of sight.
 * @param {Scene} scene
 */
function lastMove({ frame, t }) {
  if (frame.position.ending) return endingText(frame, t);
  const entry = frame.log.findLast(({ move }) => !/^(discard|skip)/.test(move));
  if (!entry) return null;
  const name = el("bdi", null, frame.names[entry.seat]);
  return el(
    "span",
    { class: "gz-last-move" },
    name,
    t("log.after_name"),
    describe(entry, frame, t),
  );
}

/**
 * @param {Scene} scene
 * @param {string} item
 * @returns {Lines}
 */
function selectionContent(scene, item) {
  const { frame, t } = scene;
  const { cards } = frame.components;
  const leading = primaryMove(scene);
  const [verb, object = ""] = (leading ?? `build ${item.slice("card:".length)}`).split(" ");
  const card = item === "inventor" ? frame.position.players[frame.to_move ?? 0].inventor : object;
  const title = item.startsWith("handful:")
    ? t(`move.${verb}`, { parts: handfulText(object, t) })
    : t(`move.${verb}`, { card: cardName(cards[card]) });
  const lacking = lackingFor(item, frame);
  const phrases = [
    ...(lacking ? [{ key: "lacking", text: t("outcome.lacking"), parts: lacking }] : []),
    ...outcomePhrases(selectedOutcome(scene), cards, t, verb === "build"),
  ];
  if (verb === "reserve") phrases.push({ key: "reserve", text: t("outcome.reserve") });
  if (!phrases.length) phrases.push({ key: "nothing", text: t("outcome.nothing") });
  const buttons = movesFor(item, frame).map((move) => confirm(scene, move, move === leading));
  return {
    title: leading ? title : cardName(cards[card]),
    detail: phrases.map((each) => phrase(scene, each)),
    buttons: [cancel(scene), ...buttons.reverse()],
  };
}

/**
 * @param {Scene} scene
 * @param {{key: string, text: string, parts?: string}} phrase
 */
function phrase({ t }, { key, text, parts }) {
  return el(
    "span",
    { class: `gz-phrase gz-phrase-${key}` },
    key === "made" && icon("cog"),
    text,
    parts &&
      el("span", { dir: "ltr", role: "img", "aria-label": partsText(parts, t) }, tally(parts)),
  );
}

/**
 * @param {Scene} scene
 * @returns {Lines}
 */
function discardContent(scene) {
  const { frame, selection, t } = scene;
  const left = frame.position.amount - selection.returning.length;
  const aside = colourCounts(selection.returning).map(([colour, count]) =>
    el(
      "button",
      {
        type: "button",
        class: "gz-discard gz-count",
        dir: "ltr",
        "data-key": `keep:${colour}`,
        "data-keep": colour,
      },
      hiddenText(t("store.keep", { colour: t(`colour.${colour}`), count })),
      el("span", { "aria-hidden": true }, number(count)),
      part(colour),
      icon("cross"),
    ),
  );
  const advice = aside.length
    ? t("prompt.discard.more", { count: left })
    : t("prompt.discard.help");
  const moves = [...selection.returning].map((colour) => `discard ${colour}`);
  const button = confirm(scene, moves.join(","), true, t("button.discard"));
  button.disabled = left > 0;
  return { title: question(scene), detail: [aside, left > 0 && advice], buttons: [button] };
}

/**
 * @param {Scene} scene
 * @param {string} moves parted by commas
 * @param {boolean} primary
 * @param {string} [label]
 */
function confirm({ frame, t }, moves, primary, label) {
  const verb = moves.split(" ")[0];
  const free = verb === "build" && frame.position.phase === "free build";
  return el(
    "button",
    {
      type: "button",
      class: ["button", primary && "primary"],
      "data-key": `confirm:${label ?? verb}`,
      "data-play": moves,
      "aria-describedby": primary ? "gz-title gz-detail" : null,
    },
    label ?? t(free ? "button.free" : `button.${verb}`),
  );
}

/** @param {Scene} scene */
function cancel({ t }) {
  return el(
    "button",
    {
      type: "button",
      class: "button quiet square",
      "data-key": "cancel",
      "data-cancel": true,
      "aria-label": t("button.cancel"),
      title: t("button.cancel"),
    },
    icon("cross"),
  );
}
