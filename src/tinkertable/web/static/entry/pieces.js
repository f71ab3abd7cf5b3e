// Saying which secret pieces someone holds or has shown, and the moves that only those explain.

import { t } from "../i18n.js";
import { Button, Select } from "../ui/controls.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";

/** @import { EnteredJson, Holding } from "#server/api" */
/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @import { EnteredGame, Pieces } from "./types.js" */

/**
 * @typedef {object} Asking
 * @property {EnteredGame} game
 * @property {EnteredJson} entered
 * @property {string[]} names
 * @property {(line: string, seat: number) => Promise<boolean>} enter gives whether it was taken
 */

/** @param {Holding} holding */
export function isKnown({ known, size }) {
  return known.length === size;
}

/**
 * @param {Asking} asking
 * @param {number} seat
 * @param {boolean} [fixed] whether no other seat may be chosen
 * @param {string[]} [given] what was said before, if that is being corrected
 */
export function askForHolding(asking, seat, fixed = false, given = []) {
  openDialog(HoldingDialog, { ...asking, first: seat, fixed, given });
}

/** @param {Asking & {first: number, fixed: boolean, given: string[], close: () => void}} props */
function HoldingDialog({ game, entered, names, enter, first, fixed, given, close }) {
  const [seat, onChange] = useState(first);
  const [pieces, holding] = [/** @type {Pieces} */ (game.entering.pieces), entered.holdings[seat]];
  const count = holding.size - holding.known.length;
  const choices = names.map((label, value) => ({ value, label }));
  return h(
    PiecePicker,
    {
      key: seat,
      game,
      holding,
      given: count > 1 ? given.slice(0, count) : [],
      title: game.t("holding.title", { name: names[seat] }),
      help: game.t(count ? "holding.help" : "holding.full", { count }),
      onDone: async (chosen) => !chosen.length || enter(pieces.line(seat, chosen), seat),
      close,
    },
    !fixed &&
      names.length > 1 &&
      h(Select, { label: t("entry.whose"), choices, value: seat, onChange }),
  );
}

/**
 * A button for each move that the board does not offer, since it does not know the racks.
 * @param {Asking} props
 */
export function OtherLines({ game, entered, names, enter }) {
  return entered.others.map(({ line, seat, shows: holding }) => {
    const [verb] = line.split(" ");
    /** @param {string[]} chosen */
    const onDone = (chosen) => enter([line, ...(holding?.known ?? []), ...chosen].join(" "), seat);
    const ask = () => {
      const title = game.t(`other.${verb}.title`, { name: names[seat] });
      const help = game.t(`other.${verb}.help`);
      if (holding) openDialog(PiecePicker, { game, holding, title, help, onDone });
    };
    const onClick = holding ? ask : () => enter(line, seat);
    const button = { key: line, class: "small", "data-line": line, onClick };
    return h(Button, button, game.t(`other.${verb}`));
  });
}

/**
 * When just one piece is wanted, a tap on it is the whole answer.
 * @param {{game: EnteredGame, holding: Holding, title: string, help: string, children?: ComponentChildren,
 *   given?: string[], onDone: (chosen: string[]) => Promise<boolean>, close: () => void}} props
 */
function PiecePicker({ game, holding, title, help, children, given = [], onDone, close }) {
  const pieces = /** @type {Pieces} */ (game.entering.pieces);
  const [chosen, setChosen] = useState(given);
  const wanted = holding.size - holding.known.length;
  /** @param {string[]} all */
  const finish = async (all) => (await onDone(all)) && close();
  /** @param {string} piece */
  const add = (piece) => (wanted === 1 ? finish([piece]) : setChosen([...chosen, piece]));
  /** @param {number} at */
  const remove = (at) => setChosen(chosen.filter((_, other) => other !== at));
  const held = [
    holding.known.map((piece) =>
      h("span", { role: "img", "aria-label": pieces.name(piece, game.t) }, pieces.icon(piece)),
    ),
    chosen.map((piece, at) => {
      const label = t("entry.remove_piece", { piece: pieces.name(piece, game.t) });
      const button = { type: "button", "aria-label": label, onClick: () => remove(at) };
      return h("button", button, pieces.icon(piece));
    }),
    Array.from({ length: wanted - chosen.length }, () => h("span", null, pieces.icon(null))),
  ];
  const open = chosen.length < wanted ? holding.possible : [];
  const footer = h(Button, { class: "primary", onClick: () => finish(chosen) }, t("entry.done"));
  return h(
    Dialog,
    { title, class: "narrow piece-picker", footer, close },
    children,
    h("div", { class: "held-pieces", dir: "ltr" }, held),
    h("p", { class: "soft" }, help),
    h(PieceGrid, { pieces, t: game.t, open, onPick: add }),
  );
}

/**
 * Every piece, each always in its own place.
 * @param {{pieces: Pieces, t: import("../types.js").Translate, open: string[], picked?: string | null,
 *   onPick: (piece: string) => unknown}} props
 */
export function PieceGrid({ pieces, t, open, picked, onPick }) {
  const buttons = pieces.all.map((piece) => {
    const props = {
      type: "button",
      "data-piece": piece,
      "aria-label": pieces.name(piece, t),
      "aria-pressed": picked === undefined ? undefined : piece === picked,
      "aria-disabled": !open.includes(piece),
      onClick: () => open.includes(piece) && onPick(piece),
    };
    return h("button", props, pieces.icon(piece));
  });
  return h("div", { class: "piece-grid", dir: "ltr" }, buttons);
}
