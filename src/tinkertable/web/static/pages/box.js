// A game with the real box: its keeper enters each move, and anyone with the link follows.

import { fetchBox, fittingRecord, isSameKind, useBox } from "../box/keeping.js";
import { describeLine, LinesDialog, MisfitBanner } from "../box/lines.js";
import { BoxMenu, openReview } from "../box/menu.js";
import { movesOf } from "../coach/decisions.js";
import { HintPanel } from "../coach/hints.js";
import { loadEnteredGame } from "../entry/game.js";
import { OutcomePicker } from "../entry/outcomes.js";
import { askForHolding, isKnown, OtherLines } from "../entry/pieces.js";
import { withCompileNotice } from "../games.js";
import { t } from "../i18n.js";
import { post } from "../net/api.js";
import { FEW_TRIES, withRetries } from "../replay/retry.js";
import { useSerialEffect } from "../replay/stepping.js";
import { readStored, writeStored } from "../storage.js";
import { addedSince, BoardDriver } from "../table/board-driver.js";
import { Area, BoardArea, Layout, Tool } from "../table/layout.js";
import { useLogPanel } from "../table/log.js";
import { namesInBox, resultText } from "../table/names.js";
import { useTitle } from "../ui/alerts.js";
import { Button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { attempt, toast } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { useMemo, useState } from "../vendor/preact-hooks.js";

/** @import { Box, EnteredJson, Hint } from "#server/api" */
/** @import { EnteredGame } from "../entry/types.js" */
/** @import { Frame } from "../types.js" */
/** @import { PageContext, PageLoader } from "./types.js" */

/** @type {PageLoader} */
export function load([id], context) {
  const fetchPage = async () => {
    const first = await fetchBox(id);
    const game = await loadEnteredGame(first.record.game);
    return h(BoxPage, { id, first, game, board: new BoardDriver(game), context });
  };
  return withRetries(fetchPage, context.signal, FEW_TRIES);
}

/** @param {{id: string, first: Box, game: EnteredGame, board: BoardDriver, context: PageContext}} props */
function BoxPage({ id, first, game, board, context }) {
  const keeping = useBox(id, first, game, context);
  const { box, correction } = keeping;
  const { pieces, outcomes: words, sides } = game.entering;
  const entered = correction?.entered ?? box.entered;
  const names = useMemo(() => namesInBox(box.names), [box.names]);
  const setting = { components: entered.components, options: entered.options, names, t: game.t };
  const blocked = !correction && box.entered.misfits.length > 0;
  const [side, turnBoard] = useSide(id, sides);
  const [hinted, setHinted] = useState(
    /** @type {{entered: EnteredJson, hints: Hint[], picked: string} | null} */ (null),
  );
  const hints = hinted?.entered === entered ? hinted : null;
  const frame = useMemo(() => {
    const choices = blocked ? null : entered.frame?.choices;
    const shown = { names, choices, side, fresh: 0, forAnyone: true, pointing: true };
    return entered.frame && /** @type {Frame} */ ({ ...entered.frame, ...shown, hint: null });
  }, [entered, names, side]);
  useTitle(`${game.t("box.status")} · ${game.title}`);
  useSerialEffect(async () => {
    const fresh = frame && !correction ? addedSince(frame.log, board.frame?.log) : 0;
    if (frame) await board.show({ ...frame, fresh, hint: hints?.picked ?? null });
  }, [frame, hints]);

  /** @type {(shown: EnteredJson, enter?: (line: string) => Promise<boolean>) => import("../entry/pieces.js").Asking} */
  const asking = (shown, enter = (line) => onPlay([line])) => ({
    game,
    entered: shown,
    names,
    enter,
  });

  /**
   * The seats whose racks have been entered, and now have new pieces.
   * @param {Box} now
   */
  const awaited = ({ record, entered: { holdings, misfits, frame } }) =>
    [...holdings.keys()].filter(
      (seat) =>
        !misfits.length &&
        !frame?.over &&
        !isKnown(holdings[seat]) &&
        record.events.some((line) => pieces?.holderIn(line) === seat),
    );

  /** @param {string[]} lines */
  async function onPlay(lines) {
    const before = keeping.latest.current;
    if (!(await keeping.enter(lines))) return false;
    const after = keeping.latest.current.box;
    const drew = awaited(after).find((seat) => !awaited(before.box).includes(seat));
    if (drew !== undefined && !before.correction) {
      // The move is seen to score first, and the question is dropped if the game has moved on.
      const isCurrent = () => keeping.latest.current.box === after && !context.signal.aborted;
      const ask = () => isCurrent() && askForHolding(asking(after.entered), drew, true);
      setTimeout(() => board.idle.then(ask));
    }
    return true;
  }

  /** @type {(at: number, replaces: boolean) => Promise<boolean>} */
  const onCorrect = (at, replaces) =>
    attempt(async () => {
      const line = box.record.events[at];
      const holder = replaces ? pieces?.holderIn(line) : null;
      const before = await keeping.correct(at, replaces);
      if (typeof holder === "number")
        askForHolding(asking(before), holder, false, pieces?.namedIn(line));
    }, game.t);

  async function showHints() {
    const now = keeping.latest.current.box;
    const asked = { record: fittingRecord(now), step: null };
    const { hints } = await withCompileNotice(game, post("/app/analyses", asked), true);
    setHinted({ entered: now.entered, hints, picked: movesOf(hints[0]) });
  }

  function onHint() {
    const seat = frame?.to_move ?? 0;
    const holding = entered.holdings[seat];
    if (!holding || isKnown(holding)) return attempt(showHints, game.t);
    toast(game.t("holding.for_hints"));
    /** @param {string} line */
    const enter = async (line) => {
      const taken = await onPlay([line]);
      if (taken) attempt(showHints, game.t);
      return taken;
    };
    return askForHolding(asking(entered, enter), seat, true);
  }

  const lines = { game, box, setting, onCorrect, onRemove: keeping.remove };
  const log = useLogPanel({ game, frame: frame ?? undefined });
  const undo = { "aria-disabled": !keeping.mayUndo, onClick: keeping.undo };
  const mayHint = Boolean(frame?.choices) && !correction;
  const onMenu = () => openDialog(BoxMenu, { id, game, box, rename: keeping.rename });
  const tools = [
    box.keeper
      ? [
          h(Tool, { ...undo, icon: "undo" }, t("undo")),
          h(Tool, { icon: "hint", "aria-disabled": !mayHint, onClick: onHint }, t("hint")),
          h(Tool, { icon: "log", onClick: () => openDialog(LinesDialog, lines) }, t("log")),
        ]
      : log.button,
    h(Tool, { icon: "menu", onClick: onMenu }, t("menu")),
  ];

  const earlier = box.record.events.slice(0, correction?.at ?? box.entered.misfits[0]?.line);
  const { outcomes } = entered;
  const enterOne = (/** @type {string} */ line) => onPlay([line]);
  const picker = { key: earlier.length, outcomes, earlier, setting, enter: enterOne };
  const curtain =
    words && outcomes.length > 0
      ? h(OutcomePicker, { ...picker, words })
      : !frame && h("p", { class: "outcomes panel" }, t("box.setting_up"));

  const [due] = correction ? [] : awaited(box);
  const racks = () => askForHolding(asking(entered), due ?? frame?.to_move ?? 0);
  const turn = { icon: /** @type {const} */ ("turn"), class: "small square", onClick: turnBoard };
  const strip = [
    sides > 1 && h(Button, turn, t("box.turn")),
    box.keeper &&
      !blocked &&
      !frame?.over && [
        pieces &&
          h(
            Button,
            {
              class: due === undefined ? "small" : "small primary",
              "data-racks": "",
              onClick: racks,
            },
            game.t(due === undefined ? "holding" : "holding.new"),
          ),
        h(OtherLines, asking(entered)),
      ],
  ];
  const result =
    frame?.over &&
    h(
      "div",
      { class: "banner panel result" },
      h("p", null, resultText(frame, names, [])),
      h(Button, { icon: "graph", class: "primary", onClick: () => openReview(box) }, t("review")),
    );
  const correcting =
    correction &&
    h(
      "div",
      { class: "banner panel asking correcting", role: "status" },
      h(
        "p",
        null,
        t(correction.replaces ? "box.correcting" : "box.inserting", {
          line: describeLine(lines, correction.at),
        }),
      ),
      h(Button, { class: "small", onClick: keeping.cancel }, t("cancel")),
    );
  // A move that only waits for what chance did before it is no slip.
  const waits = outcomes.length > 0 && !isSameKind(box.record.events[earlier.length], outcomes[0]);
  const misfit = blocked && !waits && h(MisfitBanner, lines);
  /** @param {string | null} picked */
  const onPick = (picked) => setHinted(hints && picked ? { ...hints, picked } : null);
  const status = box.keeper ? game.t("box.status") : t("table.watching");
  return h(
    Layout,
    { board, class: "box", status, tools },
    h(Area, { class: "layout-above" }, correcting || misfit || result),
    h(BoardArea, { board, onPlay, curtain }),
    !box.keeper && log.panel,
    hints && frame
      ? h(HintPanel, { game, frame: { ...frame, hint: hints.picked }, hints: hints.hints, onPick })
      : sides > 1 && h(Area, { class: "layout-below entry-strip" }, strip),
  );
}

/**
 * The side from which this screen sees the board, which it remembers for its latest game.
 * @param {string} id
 * @param {number} sides
 * @returns {[number, () => void]}
 */
function useSide(id, sides) {
  const [side, setSide] = useState(() => {
    const last = readStored("side", { id, side: 0 });
    return last.id === id ? last.side : 0;
  });
  const turn = () => {
    writeStored("side", { id, side: (side + 1) % sides });
    setSide((side + 1) % sides);
  };
  return [side, turn];
}
