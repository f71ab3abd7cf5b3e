// The review page: a graph of the game, each move beside the best, and a board to try others on.

import { openAnalysis } from "../analysis/open.js";
import { decisionAt, movesOf } from "../coach/decisions.js";
import { Graph } from "../coach/graph.js";
import { describeHint } from "../coach/move-card.js";
import { Chances, candidatesOf, MoveReview } from "../coach/move-review.js";
import { ReviewSummary } from "../coach/summary.js";
import { loadGame, loadStyle, withCompileNotice } from "../games.js";
import { t } from "../i18n.js";
import { post } from "../net/api.js";
import { ensurePlayer } from "../net/player.js";
import { FEW_TRIES, withRetries } from "../replay/retry.js";
import { earlierFrame, recordSource, tableSource } from "../replay/sources.js";
import { useSerialEffect, useStepKeys } from "../replay/stepping.js";
import { BoardDriver } from "../table/board-driver.js";
import { Area, BoardArea, Layout, RulesButton, Tool } from "../table/layout.js";
import { dropoutText } from "../table/names.js";
import { useTitle } from "../ui/alerts.js";
import { keptPlace, useKeepPlace } from "../ui/place.js";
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
export function load([id, key], context) {
  const fetchPage = async () => {
    const source = await (id ? tableSource(id) : recordSource(key));
    const [game, record] = await Promise.all([
      loadGame(source.last.game),
      source.record(),
      loadStyle("/static/styles/review.css"),
    ]);
    const back = id ? urls.table(id) : urls.record(key);
    return h(ReviewPage, { id, back, source, record, board: new BoardDriver(game), context });
  };
  return withRetries(fetchPage, context.signal, FEW_TRIES);
}

/** @param {{id?: string, back: string, source: Source, record: GameRecord, board: BoardDriver, context: PageContext}} props */
function ReviewPage({ id, back, source, record, board, context }) {
  const [{ game }, { last }] = [board, source];
  const [names, total] = [last.names, last.log.length];
  const { curve, progress, review } = useReview(game, { record, table: id }, context);
  const [place] = useState(() =>
    keptPlace({ seat: source.seat ?? 0, chosen: /** @type {number | null} */ (null) }),
  );
  const [seat, setSeat] = useState(place.seat);
  // How many moves are made on the board; the next is the one judged. Until the reader chooses,
  // it is the start and then the costliest move.
  const [chosen, setChosen] = useState(place.chosen);
  useKeepPlace({ seat, chosen });
  /** @param {number} player */
  const beforeCostliest = (player) =>
    review?.costliest[player].length ? review.costliest[player][0] - 1 : null;
  const wanted = chosen ?? beforeCostliest(seat) ?? 0;
  const decision = decisionAt(review, wanted);
  const at = decision?.from ?? wanted;
  const [shown, setShown] = useState(/** @type {Shown | null} */ (null));
  const fetched = useRef(/** @type {Frame | null} */ (null));
  /** @param {number} moves one step on leads past the whole decision */
  const jump = (moves) =>
    setChosen(decision && moves === at + 1 ? decision.to : Math.max(0, Math.min(moves, total)));
  /** @param {Partial<Shown>} changes */
  const change = (changes) => setShown((old) => old && { ...old, ...changes });
  useTitle(`${t("review")} · ${game.title}`);
  useStepKeys((step) => jump(at + step));

  useSerialEffect(
    async (outdated) => {
      if (fetched.current?.log.length === at) return change({ review });
      const viewer = at === total && last.over ? seat : "to_move";
      const asked = { record, moves: at, seat: viewer, log_from: at };
      const sent = await withRetries(() => post("/app/frames", asked), outdated);
      if (!sent) return;
      const frame = earlierFrame(last, sent.frame, at);
      fetched.current = frame;
      setShown({ frame, review, kind: "best", tried: null });
    },
    [at, seat, review],
  );

  useSerialEffect(async () => {
    if (!shown) return;
    const picked = candidatesOf(shown).find((candidate) => candidate.picked);
    const hintTitle = picked && t(`review.${picked.kind}`);
    await board.show({ ...shown.frame, hint: picked ? movesOf(picked.hint) : null, hintTitle });
  }, [shown]);

  /**
   * A move made on the board is only weighed, so the board is told that it was not played.
   * @param {string[]} moves
   */
  async function onPlay([move, ...then]) {
    if (!shown) return false;
    const { frame } = shown;
    setChosen(frame.log.length);
    await attempt(async () => {
      const known = candidatesOf(shown).find(
        ({ hint }) => movesOf(hint) === [move, ...then].join(","),
      );
      const asked = { record, moves: frame.log.length, move, then };
      const weigh = () => post("/app/reviews/tries", asked);
      const hint = known?.hint ?? (await withRetries(weigh, context.signal, FEW_TRIES));
      if (!hint || frame !== fetched.current) return;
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
    setChosen(move - 1);
    board.element?.scrollIntoView({ block: "nearest" });
  }

  async function onLearn() {
    await ensurePlayer();
    const keep = () => post("/app/reviews/mistakes", { record, seat });
    // The server may have forgotten the review, and then makes it again.
    while (!context.signal.aborted) {
      const sent = await withRetries(keep, context.signal, FEW_TRIES);
      if (sent?.review && !context.signal.aborted)
        return location.assign(urls.puzzles(game.name, "mistakes"));
    }
  }

  const marked = review?.costliest[seat] ?? [];
  const judged = shown?.frame.log.length ?? at;
  const timeline = h(Graph, { names, total, curve, seat, marked, at, judged, onScrub: jump });
  const summary = h(ReviewSummary, { game, shown, progress, seat, onFollow, onShowMove, onLearn });
  const leave = h(Tool, { icon: "close", href: back }, t("review.leave"));
  /** @param {Shown["kind"]} kind */
  const onPick = (kind) => change({ kind });
  const move = shown && h(MoveReview, { game, record, shown, onPick });
  const analyse = { onClick: () => openAnalysis(record, at) };
  const tools = [
    h(Tool, { ...analyse, icon: "branch" }, t("analysis")),
    h(RulesButton, { board }),
    leave,
  ];
  const overlay = h(Chances, { game, shown, onPick });
  return h(
    Layout,
    { board, class: "review", status: t("review"), tools, overlay },
    h(BoardArea, { board, onPlay }),
    h(Area, { class: "layout-below" }, timeline),
    h(
      Area,
      { class: "layout-side panel" },
      h("section", { class: "move-review" }, move),
      h(
        "div",
        { class: "review-summary" },
        summary,
        last.result && h("p", { class: "soft" }, dropoutText(last)),
      ),
    ),
  );
}

/**
 * The server reviews a little more each time it is asked, and the graph grows meanwhile.
 * @param {Game} game
 * @param {{record: GameRecord, table?: string}} asked
 * @param {PageContext} context
 */
function useReview(game, asked, { signal, fail }) {
  /** @type {Omit<ReviewProgress, "total"> & {progress?: number}} */
  const start = { curve: [], review: null };
  const [state, setState] = useState(start);
  async function poll() {
    const ask = () => withCompileNotice(game, post("/app/reviews", asked), true);
    while (!signal.aborted) {
      const sent = await withRetries(ask, signal);
      if (!sent) return;
      setState({ ...sent, progress: sent.curve.length / sent.total });
      if (sent.review && !signal.aborted) return announce(t("review.ready"));
    }
  }
  useLayoutEffect(() => void poll().catch(fail), []);
  return state;
}
