// The review page: a graph of the game, each move beside the best, and a board to try others on.

import { Graph } from "../coach/graph.js";
import { describeHint } from "../coach/move-card.js";
import { candidatesOf, MoveReview } from "../coach/move-review.js";
import { ReviewSummary } from "../coach/summary.js";
import { loadGame, loadStyle, withCompileNotice } from "../games.js";
import { t } from "../i18n.js";
import { post } from "../net/api.js";
import { recordSource, tableSource } from "../replay/sources.js";
import { useSerialEffect, useStepKeys } from "../replay/stepping.js";
import { BoardDriver } from "../table/board-driver.js";
import { Area, BoardArea, Layout, RulesButton, Tool } from "../table/layout.js";
import { useTitle } from "../ui/alerts.js";
import { announce, attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact-hooks.js";

/** @import { GameRecord, ReviewProgress } from "#server/api" */
/** @import { Shown } from "../coach/move-review.js" */
/** @import { Game } from "../games.js" */
/** @import { Source } from "../replay/sources.js" */
/** @import { Frame } from "../types.js" */
/** @import { PageContext, PageLoader } from "./types.js" */

/** @type {PageLoader} */
export async function load([id], context) {
  const source = await (id ? tableSource(id) : recordSource());
  const [game, record] = await Promise.all([
    loadGame(source.last.game),
    source.record(),
    loadStyle("/static/styles/review.css"),
  ]);
  return h(ReviewPage, { id, source, record, board: new BoardDriver(game), context });
}

/** @param {{id: string | undefined, source: Source, record: GameRecord, board: BoardDriver, context: PageContext}} props */
function ReviewPage({ id, source, record, board, context }) {
  const [{ game }, { last }] = [board, source];
  const [names, total] = [last.names, last.log.length];
  const { curve, progress, review } = useReview(game, record, context);
  const [seat, setSeat] = useState(source.seat ?? 0);
  // How many moves are made on the board; the next is the one judged. Until the reader chooses,
  // it is the start and then the costliest move.
  const [chosen, setChosen] = useState(/** @type {number | null} */ (null));
  /** @param {number} player */
  const beforeCostliest = (player) =>
    review?.costliest[player].length ? review.costliest[player][0] - 1 : null;
  const at = chosen ?? beforeCostliest(seat) ?? 0;
  const [shown, setShown] = useState(/** @type {Shown | null} */ (null));
  const fetched = useRef(/** @type {Frame | null} */ (null));
  /** @param {number} moves */
  const jump = (moves) => setChosen(Math.max(0, Math.min(moves, total)));
  /** @param {Partial<Shown>} changes */
  const change = (changes) => setShown((old) => old && { ...old, ...changes });
  useTitle(`${t("review")} · ${game.title}`);
  useStepKeys((step) => jump(at + step));

  useSerialEffect(async () => {
    if (fetched.current?.log.length === at) return change({ review });
    const viewer = at === total && last.over ? seat : "to_move";
    const sent = await post("/app/frames", { record, moves: at, seat: viewer, log_from: at });
    const frame = { ...last, ...sent.frame, log: last.log.slice(0, at) };
    fetched.current = frame;
    setShown({ frame, review, kind: "best", tried: null });
  }, [at, seat, review]);

  useSerialEffect(async () => {
    if (!shown) return;
    const picked = candidatesOf(shown).find((candidate) => candidate.picked);
    const hintTitle = picked && t(`review.${picked.kind}`);
    await board.show({ ...shown.frame, hint: picked?.hint.move ?? null, hintTitle });
  }, [shown]);

  /**
   * A move made on the board is only weighed, so the board is told that it was not played.
   * @param {string[]} moves
   */
  async function onPlay([move]) {
    if (!shown) return false;
    const { frame } = shown;
    setChosen(at);
    await attempt(async () => {
      const known = candidatesOf(shown).find(({ hint }) => hint.move === move);
      const asked = { record, moves: frame.log.length, move };
      const hint = known?.hint ?? (await post("/app/reviews/tries", asked));
      if (frame !== fetched.current) return;
      change(known ? { kind: known.kind } : { kind: "tried", tried: hint });
      announce(describeHint(game, frame, hint, known?.label ?? t("review.tried")));
    }, game.t);
    // A board puts its pieces back once it has its answer, and the move is then to be shown.
    setTimeout(() => change({}));
    return false;
  }

  /** @param {number} player */
  function onFollow(player) {
    setSeat(player);
    setChosen(beforeCostliest(player) ?? at);
  }

  /** @param {number} move */
  function onShowMove(move) {
    jump(move - 1);
    board.element?.scrollIntoView({ block: "nearest" });
  }

  const marked = review?.costliest[seat] ?? [];
  const timeline = h(Graph, { names, total, curve, seat, marked, at, onScrub: jump });
  const summary = h(ReviewSummary, { game, shown, progress, seat, onFollow, onShowMove });
  const back = id ? urls.table(id) : urls.record;
  const leave = h(Tool, { icon: "close", href: back }, t("review.leave"));
  const move = shown && h(MoveReview, { game, record, shown, onPick: (kind) => change({ kind }) });
  return h(
    Layout,
    { board, class: "review", status: t("review"), tools: [h(RulesButton, { board }), leave] },
    h(BoardArea, { board, onPlay }),
    h(Area, { class: "layout-below" }, timeline),
    h(
      Area,
      { class: "layout-side panel" },
      h("section", { class: "move-review" }, move),
      h("div", { class: "review-summary" }, summary),
    ),
  );
}

/**
 * The server reviews a little more each time it is asked, and the graph grows meanwhile.
 * @param {Game} game
 * @param {GameRecord} record
 * @param {PageContext} context
 */
function useReview(game, record, { signal, fail }) {
  /** @type {Omit<ReviewProgress, "total"> & {progress?: number}} */
  const start = { curve: [], review: null };
  const [state, setState] = useState(start);
  async function poll() {
    while (!signal.aborted) {
      const sent = await withCompileNotice(game, post("/app/reviews", { record }));
      setState({ ...sent, progress: sent.curve.length / sent.total });
      if (sent.review && !signal.aborted) return announce(t("review.ready"));
    }
  }
  useLayoutEffect(() => void poll().catch(fail), []);
  return state;
}
