// The line that says what there is to decide, what the selection would bring, and confirms it.

import { el } from "../../../dom.js";
import { direction, number } from "../../../i18n.js";
import { counted } from "../model/parts.js";
import { lackingAt, leadingMove, movesAt, previewed } from "../model/selection.js";
import { part, sign, spoken, tally } from "../pieces/icons.js";
import {
  describe,
  endingInWords,
  handfulInWords,
  nameOf,
  outcomeInPhrases,
  partsInWords,
} from "../text/describe.js";
import { pointedAt } from "./item-button.js";

/** @import { Child } from "../../../dom.js" */
/** @import { Scene } from "../types.js" */

/** @typedef {{title: string, detail?: Child, buttons?: (HTMLElement | false)[]}} Lines */

/** @param {Scene} scene */
export function prompt(scene) {
  const { frame, selection, t } = scene;
  const { title, detail, buttons = [] } = linesOf(scene);
  return el(
    "div",
    {
      class: ["gz-prompt panel", frame.choices && "gz-asking", pointedAt(scene, "prompt")],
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
      { class: "gz-said" },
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
function linesOf(scene) {
  const { frame, selection, t } = scene;
  const { phase, amount } = frame.position;
  if (frame.over) return { title: t("prompt.over"), detail: endingInWords(frame, t) };
  if (frame.caption) return { title: frame.caption };
  if (!frame.choices) {
    const name = frame.names[frame.to_move ?? 0];
    return { title: t(`waiting.${phase}`, { name, count: amount }), detail: news(scene) };
  }
  if (phase === "discard") return returning(scene);
  if (selection.spot) return selected(scene, selection.spot);
  const skip = "skip" in frame.choices.moves && confirm(scene, "skip", selection.hinted === "skip");
  const detail = (phase === "action" && news(scene)) || t(`prompt.${phase}.help`);
  return { title: question(scene), detail, buttons: [skip] };
}

/**
 * That this round is the last, or else the latest move: on a phone the log is out of sight.
 * @param {Scene} scene
 */
function news({ frame, t }) {
  if (frame.position.ending) return endingInWords(frame, t);
  const entry = frame.log.findLast(({ move }) => !/^(discard|skip)/.test(move));
  if (!entry) return null;
  const name = el("bdi", null, frame.names[entry.seat]);
  return el("span", { class: "gz-news" }, name, t("log.after_name"), describe(entry, frame, t));
}

/**
 * @param {Scene} scene
 * @param {string} spot
 * @returns {Lines}
 */
function selected(scene, spot) {
  const { frame, t } = scene;
  const { cards } = frame.components;
  const leading = leadingMove(scene);
  const [verb, object = ""] = (leading ?? `build ${spot.slice("card:".length)}`).split(" ");
  const card = spot === "inventor" ? frame.position.players[frame.to_move ?? 0].inventor : object;
  const title = spot.startsWith("well:")
    ? t(`move.${verb}`, { parts: handfulInWords(object, t) })
    : t(`move.${verb}`, { card: nameOf(cards[card]) });
  const lacking = lackingAt(spot, frame);
  const phrases = [
    ...(lacking ? [{ key: "lacking", text: t("outcome.lacking"), parts: lacking }] : []),
    ...outcomeInPhrases(previewed(scene), cards, t, verb === "build"),
  ];
  if (verb === "reserve") phrases.push({ key: "reserve", text: t("outcome.reserve") });
  if (!phrases.length) phrases.push({ key: "nothing", text: t("outcome.nothing") });
  const buttons = movesAt(spot, frame).map((move) => confirm(scene, move, move === leading));
  return {
    title: leading ? title : nameOf(cards[card]),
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
    key === "made" && sign("cog"),
    text,
    parts &&
      el("span", { dir: "ltr", role: "img", "aria-label": partsInWords(parts, t) }, tally(parts)),
  );
}

/**
 * @param {Scene} scene
 * @returns {Lines}
 */
function returning(scene) {
  const { frame, selection, t } = scene;
  const left = frame.position.amount - selection.returning.length;
  const aside = counted(selection.returning).map(([colour, count]) =>
    el(
      "button",
      {
        type: "button",
        class: "gz-aside gz-count",
        dir: "ltr",
        "data-key": `keep:${colour}`,
        "data-keep": colour,
      },
      spoken(t("store.keep", { colour: t(`colour.${colour}`), count })),
      el("span", { "aria-hidden": true }, number(count)),
      part(colour),
      sign("cross"),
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
    sign("cross"),
  );
}
