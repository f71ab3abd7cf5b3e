// The line that says what there is to decide, what the selection would bring, and confirms it.

import { direction, number } from "../../../i18n.js";
import { dropoutText } from "../../../table/names.js";
import { classes } from "../../../ui/classes.js";
import { h } from "../../../vendor/preact.js";
import { COLOURS, colourCounts } from "../model/parts.js";
import {
  lackingFor,
  mostToDiscard,
  movesFor,
  primaryMove,
  selectedOutcome,
} from "../model/selection.js";
import { turnsSince } from "../model/turns.js";
import { hiddenText, icon, partCounts, partIcon, signed } from "../pieces/icons.js";
import { nameMove } from "../text/coach.js";
import { actionText, cardName, describe, endingText, outcomePhrases } from "../text/describe.js";
import { partsText } from "../text/parts.js";
import { powerTexts } from "../text/powers.js";
import { highlight } from "./item-button.js";

/** @import { ComponentChildren } from "../../../vendor/preact.js" */
/** @import { Scene } from "../types.js" */

/** @typedef {{title: string, detail?: ComponentChildren, buttons?: ComponentChildren}} Content */

/** @param {{scene: Scene}} props */
export function Prompt({ scene }) {
  const { frame, selection, t } = scene;
  const { title, detail, buttons } = promptContent(scene);
  const { round, ending, phase } = frame.position;
  const hint = h("span", { class: "gz-hint" }, frame.hintTitle ?? t("prompt.hint"));
  return h(
    "div",
    {
      class: classes("gz-prompt panel", frame.choices && "gz-active", highlight(scene, "prompt")),
      dir: direction,
      tabIndex: -1,
      role: "group",
      "aria-labelledby": "gz-title",
      "data-phase": frame.choices ? phase : "none",
    },
    ending && !frame.over
      ? h("p", { class: "gz-round gz-last" }, t("round.last"))
      : h("p", { class: "gz-round" }, t("round"), " ", h("b", null, number(round))),
    h("p", { class: "gz-title", id: "gz-title" }, selection.hinted && hint, title),
    h("div", { class: "gz-detail", id: "gz-detail" }, detail),
    // Unseen, they keep their room, so that selecting something moves nothing on the table.
    selection.item && phase === "action" && h("div", { class: "gz-detail gz-unseen" }, news(scene)),
    h("div", { class: "gz-buttons" }, buttons),
  );
}

/**
 * What the player to move is asked, before anything is selected.
 * @param {Scene} scene
 */
export function question({ frame: { position, names, to_move }, hotSeat, t }) {
  if (hotSeat && position.phase === "action")
    return t("prompt.named", { name: names[to_move ?? 0] });
  return t(`prompt.${position.phase}`, { count: position.amount });
}

/**
 * @param {Scene} scene
 * @returns {Content}
 */
function promptContent(scene) {
  const { frame, selection, t } = scene;
  const { phase, amount } = frame.position;
  if (frame.result) return { title: t("prompt.over"), detail: dropoutText(frame) };
  if (frame.over) return { title: t("prompt.over"), detail: endingText(frame, t) };
  if (frame.caption) return { title: frame.caption };
  if (!frame.choices) {
    const name = frame.names[frame.to_move ?? 0];
    return { title: t(`waiting.${phase}`, { name, count: amount }), detail: news(scene) };
  }
  if (phase === "discard") return discardContent(scene);
  if (selection.picks && selection.picks.length > 1) return picksContent(scene, selection.picks);
  if (selection.item) return selectionContent(scene, selection.item);
  const skip =
    "skip" in frame.choices.moves && moveButton(scene, "skip", selection.hinted === "skip");
  const detail = (phase === "action" && news(scene)) || t(`prompt.${phase}.help`);
  return { title: question(scene), detail, buttons: skip };
}

/**
 * The rivals' latest turns, and why this round is the last: on a phone the log is out of sight.
 * @param {Scene} scene
 */
function news({ frame, t }) {
  const turns = turnsSince(frame);
  const inWords = frame.names.length > 2 ? actionText : describe;
  const lines = turns.map((turn) => {
    const told = turn.filter(({ move }) => move !== "skip");
    const words = told.map((entry) => inWords(entry, frame, t)).join(t("log.and"));
    const name = h("bdi", null, frame.names[turn[0].seat]);
    return h("span", { class: "gz-last-move" }, name, t("log.after_name"), words);
  });
  if (frame.position.ending) lines.push(h("span", { class: "gz-ending" }, endingText(frame, t)));
  return lines.length ? lines : null;
}

/**
 * @param {Scene} scene
 * @param {string} item
 * @returns {Content}
 */
function selectionContent(scene, item) {
  const { frame, t } = scene;
  const { cards } = frame.components;
  const primary = primaryMove(scene);
  const verb = primary?.split(" ")[0];
  const lacking = lackingFor(item, frame);
  const phrases = [
    ...(lacking ? [{ key: "lacking", text: t("outcome.lacking"), parts: lacking }] : []),
    ...outcomePhrases(selectedOutcome(scene), cards, t, verb === "build"),
  ];
  if (verb === "reserve") phrases.push({ key: "reserve", text: t("outcome.reserve") });
  if (!phrases.length) phrases.push({ key: "nothing", text: t("outcome.nothing") });
  const detail = phrases.map(({ key, text, parts }) =>
    h(
      "span",
      { class: `gz-phrase gz-phrase-${key}` },
      key === "made" && icon("cog"),
      key === "triggered" && icon("trigger"),
      text,
      parts &&
        h(
          "span",
          { dir: "ltr", role: "img", "aria-label": partsText(parts, t) },
          partCounts(parts),
        ),
    ),
  );
  const buttons = movesFor(item, frame).map((move) => moveButton(scene, move, move === primary));
  const { inventor } = frame.position.players[frame.to_move ?? 0];
  const id = item === "inventor" ? inventor : /^card:(.*)/.exec(item)?.[1];
  const powers = id && Object.values(powerTexts(cards[id], t)).filter(Boolean).join(" ");
  return {
    title: primary ? nameMove(primary, frame, t) : cardName(cards[id ?? inventor]),
    detail: [powers && h("span", { class: "gz-card-words" }, powers), detail],
    buttons: [cancelButton(scene), ...buttons.reverse()],
  };
}

/**
 * @param {Scene} scene
 * @param {string} picks
 * @returns {Content}
 */
function picksContent(scene, picks) {
  const { frame, t } = scene;
  const moves = [...picks].map((colour) => `pick ${colour}`).join(",");
  const count = frame.position.amount - picks.length;
  return {
    title: nameMove(moves, frame, t),
    detail: count > 0 && t("outcome.then.pick", { count }),
    buttons: [cancelButton(scene), moveButton(scene, moves, true)],
  };
}

/** @param {Scene} scene */
function cancelButton({ t }) {
  const label = { "aria-label": t("button.cancel"), title: t("button.cancel") };
  const cancel = { key: "cancel", type: "button", class: "button quiet square", "data-cancel": "" };
  return h("button", { ...cancel, ...label }, icon("cross"));
}

/**
 * @param {Scene} scene
 * @returns {Content}
 */
function discardContent(scene) {
  const { frame, selection, t } = scene;
  const left = frame.position.amount - selection.discards.length;
  const chosen = colourCounts(selection.discards).map(([colour, count]) =>
    h(
      "button",
      {
        key: colour,
        type: "button",
        class: "gz-discard gz-count",
        dir: "ltr",
        "data-keep": colour,
      },
      hiddenText(t("store.keep", { colour: t(`colour.${colour}`), count })),
      h("span", { "aria-hidden": true }, number(count)),
      partIcon(colour),
      icon("cross"),
    ),
  );
  const advice = t(chosen.length ? "prompt.discard.more" : "prompt.discard.help", { count: left });
  const moves = [...selection.discards].map((colour) => `discard ${colour}`).join(",");
  const button = h(
    "button",
    { ...confirmProps(moves, true), key: "discard", disabled: left > 0 },
    t("button.discard"),
  );
  const detail = [
    frame.position.amount > 1 && h(ManyAtOnce, { scene }),
    h("span", { class: "gz-chosen" }, chosen, left > 0 && h("span", null, advice)),
  ];
  return { title: question(scene), detail, buttons: button };
}

/**
 * A button for each colour, which sets aside as many of it as may still go.
 * @param {{scene: Scene}} props
 */
function ManyAtOnce({ scene }) {
  const { t } = scene;
  const buttons = COLOURS.map((colour) => {
    const parts = colour.repeat(mostToDiscard(colour, scene));
    const label = t("move.discard", { parts: t(`parts.${colour}`, { count: parts.length }) });
    const props = { type: "button", class: "gz-many gz-count", dir: "ltr", "aria-label": label };
    const count = parts && signed(-parts.length);
    return h(
      "button",
      { ...props, "data-discard": parts, disabled: !parts },
      count,
      partIcon(colour),
    );
  });
  const label = h("span", null, t("prompt.discard.many"));
  return h("span", { class: "gz-many-row" }, label, h("span", { dir: "ltr" }, buttons));
}

/**
 * @param {Scene} scene
 * @param {string} move
 * @param {boolean} primary
 */
function moveButton({ frame, t }, move, primary) {
  const verb = move.split(" ")[0];
  const free = verb === "build" && frame.position.phase === "free build";
  const label = t(free ? "button.free" : `button.${verb}`);
  return h("button", { ...confirmProps(move, primary), key: verb }, label);
}

/**
 * @param {string} moves parted by commas
 * @param {boolean} primary
 */
function confirmProps(moves, primary) {
  return {
    type: "button",
    class: classes("button", primary && "primary"),
    "data-play": moves,
    "aria-describedby": primary ? "gz-title gz-detail" : null,
  };
}
