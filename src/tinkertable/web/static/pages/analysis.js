// The analysis board: moves for any side, kept as a tree, with the coach's best moves beside it.

import { EditorDialog, ShareDialog } from "../analysis/editor.js";
import {
  addChild,
  allNodes,
  childWith,
  eventsTo,
  makeMainLine,
  readTree,
  removeNode,
  stepFrom,
  writeTree,
} from "../analysis/tree.js";
import { BestMoves, Variations } from "../analysis/variations.js";
import { playOn } from "../coach/play-on.js";
import { loadEnteredGame, nameLine } from "../entry/game.js";
import { askForHolding, isKnown, OtherLines } from "../entry/pieces.js";
import { withCompileNotice } from "../games.js";
import { t } from "../i18n.js";
import { post } from "../net/api.js";
import { AppError, errorMessage } from "../net/errors.js";
import { keptRecord, replaceRecord } from "../replay/opened.js";
import { FEW_TRIES, withRetries } from "../replay/retry.js";
import { StepButton, useSerialEffect, useStepKeys } from "../replay/stepping.js";
import { addedSince, BoardDriver } from "../table/board-driver.js";
import { openRules } from "../table/game-pages.js";
import { Area, BoardArea, Layout, Tool } from "../table/layout.js";
import { namesInRecord } from "../table/names.js";
import { useTitle } from "../ui/alerts.js";
import { Button } from "../ui/controls.js";
import { askToConfirm, Dialog, openDialog } from "../ui/dialog.js";
import { downloadJson } from "../ui/download.js";
import { ActionMenu } from "../ui/menu.js";
import { keptPlace, useKeepPlace } from "../ui/place.js";
import { openSettings } from "../ui/settings.js";
import { attempt, toast } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";

/** @import { EnteredJson, GameRecord } from "#server/api" */
/** @import { Node } from "../analysis/tree.js" */
/** @import { EnteredGame } from "../entry/types.js" */
/** @import { Frame } from "../types.js" */
/** @import { Item } from "../ui/menu.js" */
/** @import { PageLoader } from "./types.js" */

/** @typedef {{node: Node, record: GameRecord, entered: EnteredJson, frame: Frame}} Shown */

/** @type {PageLoader} */
export function load([key, moves], { signal }) {
  const fetchPage = async () => {
    const { tree: saved, ...record } = keptRecord(key);
    const game = await loadEnteredGame(record.game);
    const tree = saved ?? (await withCompileNotice(game, post("/app/trees", { record }))).tree;
    const [head, root] = [{ ...record, format: 2, events: [] }, readTree(tree)];
    // Any cards that were dealt just now must be the same after a reload.
    if (!saved) replaceRecord(key, recordOf(head, root));
    const first = stepFrom(root, moves ? Number(moves) : Infinity);
    return h(AnalysisPage, { kept: key, game, head, root, first, board: new BoardDriver(game) });
  };
  return withRetries(fetchPage, signal, FEW_TRIES);
}

/** @type {(head: GameRecord, root: Node) => GameRecord} */
const recordOf = (head, root) => ({
  ...head,
  events: eventsTo(stepFrom(root, Infinity)),
  tree: writeTree(root),
});

/** @param {{kept: string, game: EnteredGame, head: GameRecord, root: Node, first: Node, board: BoardDriver}} props */
function AnalysisPage({ kept, game, head, root, first, board }) {
  const names = namesInRecord(head);
  // The tree is changed in place, so it is this object that tells a render that it has been.
  const [{ node }, setPlace] = useState(() => ({
    node: allNodes(root)[keptPlace({ node: -1 }).node] ?? first,
  }));
  const [shown, setShown] = useState(/** @type {Shown | null} */ (null));
  const [picked, setPicked] = useState(/** @type {string | null} */ (null));
  const [listed, setListed] = useState(false);
  /** @param {Node} next */
  const goTo = (next) => setPlace({ node: next });
  /** @param {Node} next */
  const keepAndGoTo = (next) => {
    replaceRecord(kept, recordOf(head, root));
    goTo(next);
  };
  /** @param {number} steps */
  const onStep = (steps) => goTo(stepFrom(node, steps));
  useKeepPlace({ node: allNodes(root).indexOf(node) });
  useTitle(`${t("analysis")} · ${game.title}`);
  useStepKeys(onStep);

  useSerialEffect(
    async (outdated) => {
      const record = { ...head, events: eventsTo(node) };
      const entered = await withRetries(() => post("/app/entered", { record }), outdated);
      const error = entered?.misfits[0]?.error;
      if (error) toast(errorMessage(new AppError(error.code, error.params), game.t), "error");
      if (!entered?.frame) return;
      const choices = error ? null : entered.frame.choices;
      const frame = { ...entered.frame, choices, names, fresh: 0, hint: null, forAnyone: true };
      setShown({ node, record, entered, frame: /** @type {Frame} */ (frame) });
      setPicked(null);
    },
    [node],
  );

  useSerialEffect(
    async (outdated) => {
      if (!shown) return;
      const added = addedSince(shown.frame.log, board.frame?.log);
      const fresh = added === 1 && !outdated.aborted ? 1 : 0;
      await board.show({ ...shown.frame, fresh, hint: picked });
    },
    [shown, picked],
  );

  /** @type {(lines: string[], seat?: number | null) => Promise<boolean>} */
  const onPlay = (lines, seat = shown?.frame.to_move ?? null) =>
    attempt(async () => {
      let at = shown?.node ?? root;
      for (const line of lines) {
        const record = { ...head, events: eventsTo(at) };
        const ask = () => post("/app/continuations", { record, line });
        const { events } = childWith(at, line) ?? (await ask());
        at = childWith(at, events[0]) ?? addChild(at, seat, events);
      }
      keepAndGoTo(at);
    }, game.t);

  async function onRemove() {
    const [title, text] = [t("analysis.remove"), t("analysis.remove.text")];
    if (node.children.length && !(await askToConfirm(title, text, t("delete")))) return;
    removeNode(node);
    keepAndGoTo(node.parent ?? root);
  }

  const { components, options = {}, text = null, holdings = [] } = shown?.entered ?? {};
  const setting = { components, options, names, t: game.t };
  const variations = {
    root,
    current: node,
    names,
    nameOf: (/** @type {Node} */ { events, seat }) =>
      shown ? nameLine(game, events[0], setting, { ...shown.frame, to_move: seat }) : "",
    onPick: goTo,
    onPromote() {
      makeMainLine(node);
      keepAndGoTo(node);
    },
    onRemove,
  };
  /** @param {Node} next */
  const pickFromList = (next) => {
    goTo(next);
    setListed(false);
  };

  const mover = shown?.frame.to_move ?? null;
  const edit = () => text && openDialog(EditorDialog, { game, text, setting, names: head.names });
  const play = () =>
    shown &&
    mover !== null &&
    playOn(game, shown.record, shown.frame.log.length, mover, names[mover]);
  const save = () => downloadJson(`${game.name}-analysis.json`, recordOf(head, root));
  /** @type {(Item | false)[][]} */
  const groups = [
    [
      mover !== null && [t("review.play"), "play", play],
      [t("analysis.share"), "link", () => text && openDialog(ShareDialog, { text })],
      [t("analysis.save"), "download", save],
    ],
    [
      [t("rules"), "book", () => openRules(game, options)],
      [t("settings"), "settings", openSettings],
    ],
    [[t("home"), "home", urls.front]],
  ];
  const list = { class: "narrow-only", onClick: () => setListed(true) };
  const tools = [
    h(Tool, { icon: "edit", onClick: edit }, t("editor")),
    h(Tool, { ...list, icon: "branch" }, t("analysis.variations")),
    h(Tool, { icon: "menu", onClick: () => openDialog(ActionMenu, { groups }) }, t("menu")),
  ];

  /** @type {(line: string, seat: number) => Promise<boolean>} */
  const enter = (line, seat) => onPlay([line], seat);
  const asking = shown && { game, entered: shown.entered, names, enter };
  const racks = { class: "small", "data-racks": "" };
  const steps = /** @type {const} */ (["first", "back", "forward", "last"]);
  return h(
    Layout,
    { board, class: "analysis", status: t("analysis"), tools },
    h(BoardArea, { board, onPlay }),
    h(
      Area,
      { class: "layout-below entry-strip" },
      h(
        "div",
        { class: "step-buttons", dir: "ltr" },
        steps.map((to) => h(StepButton, { to, onStep })),
      ),
      asking &&
        mover !== null &&
        !holdings.every(isKnown) &&
        h(Button, { ...racks, onClick: () => askForHolding(asking, mover) }, game.t("holding")),
      asking && h(OtherLines, asking),
    ),
    h(
      Area,
      { class: "layout-side panel" },
      shown &&
        h(BestMoves, {
          game,
          unknown: Boolean(shown.frame.pieces) && !holdings[mover ?? 0].known.length,
          record: shown.record,
          frame: shown.frame,
          picked,
          onPick: setPicked,
        }),
      h(Variations, variations),
    ),
    listed &&
      h(
        Dialog,
        { title: t("analysis.variations"), class: "lines", close: () => setListed(false) },
        h(Variations, { ...variations, onPick: pickFromList }),
      ),
  );
}
