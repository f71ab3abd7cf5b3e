// Puzzles: the day's, a rated stream, and the player's own mistakes. The server judges the answers.

import { movesOf } from "../coach/decisions.js";
import { loadGame, loadStyle, withCompileNotice } from "../games.js";
import { number, t } from "../i18n.js";
import { post } from "../net/api.js";
import { ensurePlayer, loadPlayer } from "../net/player.js";
import { changeText, ratingText } from "../player/rating.js";
import { Task, Verdict } from "../puzzles/verdict.js";
import { FEW_TRIES, withRetries } from "../replay/retry.js";
import { BoardDriver } from "../table/board-driver.js";
import { Area, BoardArea, Layout, RulesButton, Tool } from "../table/layout.js";
import { useTitle } from "../ui/alerts.js";
import { Button, Select } from "../ui/controls.js";
import { sound } from "../ui/sound.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect, useState } from "../vendor/preact-hooks.js";

/** @import { Judged, NextPuzzle, Posed } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { Frame } from "../types.js" */

/** @typedef {{kind: string, theme?: string}} Stream */
/** @typedef {{judged: Judged | null, showing: "task" | "verdict" | "answer"}} Stage */

/** @type {Stage} */
const UNANSWERED = { judged: null, showing: "task" };

/** @type {import("./types.js").PageLoader} */
export async function load([name, kind = "daily", theme], { signal }) {
  const [game] = await Promise.all([
    loadGame(name),
    loadPlayer().then((player) => player ?? ensurePlayer()),
    loadStyle("/static/styles/puzzles.css"),
  ]);
  const stream = { kind, theme };
  const first = await fetchPuzzle(game, stream, signal);
  return first && h(PuzzlePage, { board: new BoardDriver(game), stream, first, signal });
}

/** @type {(game: Game, stream: Stream, signal: AbortSignal) => Promise<NextPuzzle | null>} */
async function fetchPuzzle(game, stream, signal) {
  const ask = () => withCompileNotice(game, post(`/app/puzzles/${game.name}`, stream), true);
  for (;;) {
    const sent = await withRetries(ask, signal, FEW_TRIES);
    // Mistakes that a longer search excuses are passed over, a few in each request.
    if (!sent || sent.puzzle || !sent.due) return sent;
  }
}

/** @param {Posed} puzzle */
function frameOf({ frame }) {
  const names = frame.scores.map((_, seat) =>
    t(seat === frame.seat ? "puzzle.solver" : "puzzle.rival", {
      seat: frame.scores.length > 2 ? seat + 1 : "",
    }).trim(),
  );
  return /** @type {Frame} */ ({ ...frame, names, hint: null, fresh: 0 });
}

/** @param {{board: BoardDriver, stream: Stream, first: NextPuzzle, signal: AbortSignal}} props */
function PuzzlePage({ board, stream, first, signal }) {
  const { game } = board;
  const [posed, setPosed] = useState(first);
  const [stage, setStage] = useState(UNANSWERED);
  const [{ puzzle, themes }, { judged, showing }] = [posed, stage];
  const frame = puzzle && frameOf(puzzle);
  useTitle(`${t("puzzles")} · ${game.title}`);

  useLayoutEffect(() => {
    if (!frame) return;
    if (judged && showing === "verdict") {
      const caption = t(judged.frame.log.length > 1 ? "puzzle.reply" : "puzzles");
      const after = /** @type {Frame} */ ({ ...frame, ...judged.frame, caption });
      board.show({ ...after, fresh: after.log.length });
    } else {
      const hint = judged?.answer && showing === "answer" ? movesOf(judged.answer) : null;
      board.show({ ...frame, hint, hintTitle: hint ? t("review.best") : undefined });
    }
  }, [puzzle, stage]);

  /** @param {string | null} move null gives up */
  async function answer(move) {
    const asked = { kind: stream.kind, id: puzzle?.id, queued: puzzle?.queued, move };
    const ask = () =>
      withCompileNotice(game, post(`/app/puzzles/${game.name}/answers`, asked), true);
    const sent = await withRetries(ask, signal, FEW_TRIES);
    if (!sent) return;
    if (move) sound(sent.outcome === "right" ? "bonus" : "refuse");
    setStage({ judged: sent, showing: move ? "verdict" : "answer" });
  }

  /** @param {string[]} moves */
  async function onPlay([move]) {
    if (await attempt(() => answer(move), game.t)) return true;
    setStage({ ...stage });
    return false;
  }

  async function next() {
    if (stream.kind === "daily") return void location.assign(urls.puzzles(game.name, "rated"));
    const sent = await fetchPuzzle(game, stream, signal);
    if (!sent) return;
    setPosed(sent);
    setStage(UNANSWERED);
  }

  const reveal = () => (judged?.answer ? setStage({ judged, showing: "answer" }) : answer(null));
  const retry = () => setStage({ judged, showing: "task" });
  const done = showing === "answer" || (showing === "verdict" && judged?.outcome === "right");
  const { standing, due } = judged ?? posed;
  const score =
    stream.kind === "mistakes"
      ? t("puzzle.left", { count: due })
      : standing && [
          t("puzzle.your_rating"),
          " ",
          h("b", null, ratingText(standing.rating)),
          " ",
          typeof judged?.change === "number" &&
            puzzle?.solved === null &&
            h("span", { dir: "ltr" }, changeText(judged.change)),
        ];
  const buttons = done
    ? h(Button, { class: "primary", icon: "forward", onClick: next }, t("puzzle.next"))
    : [
        h(Button, { icon: "eye", onClick: reveal }, t("puzzle.reveal")),
        showing === "verdict" &&
          h(Button, { class: "primary", icon: "undo", onClick: retry }, t("puzzle.retry")),
      ];
  const words =
    frame &&
    (judged && showing !== "task"
      ? h(Verdict, { game, frame, judged, revealed: showing === "answer" })
      : h(Task, { game, frame, puzzle }));
  const choices = [
    ...["daily", "rated", "mistakes"].map((kind) => ({
      value: urls.puzzles(game.name, kind),
      label: t(`puzzle.${kind}`) + (kind === "mistakes" && due ? ` (${number(due)})` : ""),
    })),
    ...themes.map((theme) => ({
      value: urls.puzzles(game.name, "rated", theme),
      label: game.t(`theme.${theme}`),
    })),
  ];
  const value = urls.puzzles(game.name, stream.kind, stream.theme);
  const onChange = (/** @type {string} */ address) => location.assign(address);
  const tools = [
    h(Select, { icon: "log", label: t("puzzles"), choices, value, onChange }),
    done &&
      puzzle &&
      h(Tool, { icon: "branch", href: urls.position(puzzle.position) }, t("analysis")),
    h(RulesButton, { board }),
    h(Tool, { icon: "close", href: urls.front }, t("puzzle.leave")),
  ];
  const panel = puzzle
    ? [
        h("div", { class: "tutorial-text", role: "status" }, words),
        h("div", { class: "tutorial-foot" }, h("p", { class: "puzzle-score" }, score), buttons),
      ]
    : h(NoMistakes, { game });
  const status = stream.theme ? game.t(`theme.${stream.theme}`) : t(`puzzle.${stream.kind}`);
  return h(
    Layout,
    { board, class: "tutorial puzzle", status, tools },
    h(Area, { class: "layout-side panel" }, panel),
    puzzle && h(BoardArea, { board, onPlay }),
  );
}

/** @param {{game: Game}} props */
function NoMistakes({ game }) {
  const rated = { class: "primary", href: urls.puzzles(game.name, "rated") };
  return [
    h(
      "div",
      { class: "tutorial-text", role: "status" },
      h("h2", null, t("puzzle.none")),
      h("p", null, t("puzzle.none.text")),
    ),
    h("div", { class: "tutorial-foot" }, h(Button, rated, t("puzzle.rated"))),
  ];
}
