// The replay page: a slider through the moves of a table or of an opened record.

import { openAnalysis } from "../analysis/open.js";
import { loadGame } from "../games.js";
import { t } from "../i18n.js";
import { FEW_TRIES, withRetries } from "../replay/retry.js";
import { earlierFrame, recordSource, tableSource } from "../replay/sources.js";
import { StepButton, useSerialEffect, useStepKeys } from "../replay/stepping.js";
import { downloadRecord } from "../table/actions.js";
import { BoardDriver } from "../table/board-driver.js";
import { Area, BoardArea, Layout, RulesButton, Tool } from "../table/layout.js";
import { useLogPanel } from "../table/log.js";
import { useTitle } from "../ui/alerts.js";
import { Select } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { keptPlace, useKeepPlace } from "../ui/place.js";
import { lengthText } from "../ui/time.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useRef, useState } from "../vendor/preact-hooks.js";

/** @import { Source } from "../replay/sources.js" */

const BETWEEN_MOVES_MS = 700;

/** @type {import("./types.js").PageLoader} */
export function load([id, key], { signal }) {
  const fetchPage = async () => {
    const source = await (id ? tableSource(id) : recordSource(key));
    const board = new BoardDriver(await loadGame(source.last.game));
    const [review, back] = id
      ? [urls.review(id), urls.table(id)]
      : [urls.recordReview(key), urls.front];
    return h(ReplayPage, { id, source, board, review, back });
  };
  return withRetries(fetchPage, signal, FEW_TRIES);
}

/** @param {{id: string | undefined, source: Source, board: BoardDriver, review: string, back: string}} props */
function ReplayPage({ id, source, board, review, back }) {
  const [{ game }, { last, open }] = [board, source];
  const [names, total] = [last.names, last.log.length];
  const { moves, seat, playing, shownMoves, seconds, jump, togglePlaying } = useReplay(
    source,
    board,
  );
  /** @param {number} step */
  const onStep = (step) => jump(moves + step);
  useTitle(`${t("replay")} · ${game.title}`);
  useStepKeys(onStep);
  const log = useLogPanel({ game, frame: last, current: shownMoves, onPick: jump });

  const label = t(playing ? "replay.pause" : "replay.play");
  const play = { type: "button", class: "button primary square", title: label };
  const where = t("replay.counter", { move: moves, total });
  const took =
    seconds !== undefined && h("small", null, t("move.took", { time: lengthText(seconds) }));
  const choices = names.map((name, value) => ({ value, label: t("replay.as", { name }) }));
  const viewpoint = { label: t("replay.viewpoint"), choices, value: seat ?? 0 };
  const controls = h(
    "div",
    { class: "replay-controls panel" },
    h(
      "div",
      { class: "step-buttons", dir: "ltr" },
      h(StepButton, { to: "first", onStep }),
      h(StepButton, { to: "back", onStep }),
      h(
        "button",
        { ...play, "aria-label": label, onClick: togglePlaying },
        h(Icon, { name: playing ? "pause" : "play" }),
      ),
      h(StepButton, { to: "forward", onStep }),
      h(StepButton, { to: "last", onStep }),
    ),
    h("input", {
      type: "range",
      dir: "ltr",
      max: total,
      value: moves,
      "aria-label": t("replay.slider"),
      "aria-valuetext": where,
      onInput: (event) => jump(event.currentTarget.valueAsNumber),
    }),
    h("span", { class: "counter" }, t("replay.counter", { move: shownMoves, total }), took),
    open &&
      game.has_secrets &&
      names.length > 1 &&
      h(Select, { ...viewpoint, icon: "eye", onChange: (chosen) => jump(moves, chosen) }),
  );
  const download = id && open && { class: "wide-only", onClick: () => downloadRecord(id) };
  // Until a table's game is over it gives no record, and so neither its racks nor the coach.
  const analyse = async () => openAnalysis(await source.record(), moves);
  const tools = [
    open && h(Tool, { icon: "graph", href: review }, t("review")),
    open && h(Tool, { icon: "branch", onClick: analyse }, t("analysis")),
    h(RulesButton, { board }),
    log.button,
    download && h(Tool, { ...download, icon: "download" }, t("download")),
    h(Tool, { icon: "close", href: back }, t("replay.leave")),
  ];
  return h(
    Layout,
    { board, status: t("replay"), tools },
    h(BoardArea, { board }),
    log.panel,
    h(Area, { class: "layout-below" }, controls),
  );
}

/**
 * Keeps the board at the wanted move, and goes on by itself while it is playing.
 * @param {Source} source
 * @param {BoardDriver} board
 */
function useReplay({ last, seat: firstSeat, frameAt }, board) {
  const total = last.log.length;
  const [wanted, setWanted] = useState(() => {
    const place = keptPlace({ moves: 0, seat: firstSeat });
    return { moves: Math.min(place.moves, total), seat: place.seat ?? firstSeat, playing: false };
  });
  const { moves, seat, playing } = wanted;
  const [shownMoves, setShownMoves] = useState(moves);
  const [seconds, setSeconds] = useState(/** @type {number | undefined} */ (undefined));
  useKeepPlace({ moves, seat });
  const drawn = useRef("");
  const stop = () => setWanted((latest) => ({ ...latest, playing: false }));

  /** @param {AbortSignal} outdated */
  async function draw(outdated) {
    if (drawn.current === `${moves} ${seat}`) return;
    const sent = await withRetries(() => frameAt(moves, seat), outdated);
    if (!sent) return;
    setShownMoves(moves);
    setSeconds(sent.seconds);
    const fresh = !outdated.aborted && moves - 1 === board.frame?.log.length ? 1 : 0;
    drawn.current = `${moves} ${seat}`;
    await board.show({ ...earlierFrame(last, sent, moves), choices: null, fresh });
  }

  useSerialEffect(
    async (outdated) => {
      const done = await attempt(() => draw(outdated));
      if (!playing || outdated.aborted) return;
      if (!done || moves === total) return stop();
      const timer = setTimeout(() => setWanted({ ...wanted, moves: moves + 1 }), BETWEEN_MOVES_MS);
      outdated.addEventListener("abort", () => clearTimeout(timer));
    },
    [wanted],
  );

  /** @type {(target: number, viewpoint?: number | null) => void} */
  const jump = (target, viewpoint = seat) =>
    setWanted({ moves: Math.max(0, Math.min(target, total)), seat: viewpoint, playing: false });
  const play = () => setWanted({ moves: moves === total ? 0 : moves + 1, seat, playing: true });
  return { ...wanted, shownMoves, seconds, jump, togglePlaying: playing ? stop : play };
}
