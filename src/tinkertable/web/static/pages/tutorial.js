// A game's tutorial: instructions beside the real board, with moves tried on the engine.

import { loadGame, withCompileNotice } from "../games.js";
import { t } from "../i18n.js";
import { catalogue, post } from "../net/api.js";
import { lastPlan, startGame } from "../start/plan.js";
import { addedSince, BoardDriver } from "../table/board-driver.js";
import { Area, BoardArea, Layout, RulesButton, Tool } from "../table/layout.js";
import { useTitle } from "../ui/alerts.js";
import { Button } from "../ui/controls.js";
import { keptPlace, useKeepPlace } from "../ui/place.js";
import { sound } from "../ui/sound.js";
import { announce, attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { Fragment, h } from "../vendor/preact.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact-hooks.js";

/** @import { Frame as SentFrame } from "#server/api" */
/** @import { Frame, Tutorial } from "../types.js" */

/** @type {import("./types.js").PageLoader} */
export async function load([name], { fail }) {
  const game = await loadGame(name);
  const tutorial = (await import(`${game.folder}/tutorial.js`)).default;
  return h(TutorialPage, { board: new BoardDriver(game), tutorial, fail });
}

/** @param {{board: BoardDriver, tutorial: Tutorial, fail: (error: unknown) => void}} props */
function TutorialPage({ board, tutorial, fail }) {
  const [{ game }, { seat, steps }] = [board, tutorial];
  const [first] = useState(() => Math.min(keptPlace({ step: 0 }).step, steps.length - 1));
  const [index, setIndex] = useState(-1);
  useKeepPlace({ step: index < 0 ? first : index });
  // It grows when a step is asked for and when it comes. Whatever was under way then stops.
  const requests = useRef(0);
  // An object, so that the same words are announced again after a second wrong move.
  const [correction, setCorrection] = useState({ text: "" });
  // The last frame that was asked for, which the board may not have reached.
  const latest = useRef(/** @type {Frame | null} */ (null));
  useTitle(`${t("learn.menu")} · ${game.title}`);
  useLayoutEffect(() => void withCompileNotice(game, goTo(first)).catch(fail), []);

  /** @param {number} next */
  async function goTo(next) {
    const { record = tutorial.record, at, accept, highlight, text } = steps[next];
    const request = ++requests.current;
    const { frame } = await post("/app/frames", { record, moves: at, seat });
    if (request !== requests.current) return;
    requests.current++;
    setIndex(next);
    setCorrection({ text: "" });
    announce(game.t(text));
    show(frame, { highlight, ...(accept ? {} : { choices: null, caption: t("learn.read") }) });
  }

  /** @type {(sent: SentFrame, changes: Partial<Frame>) => Promise<void>} */
  const show = (sent, changes) => {
    const names = sent.scores.map((_, each) => t(each === seat ? "learn.pupil" : "learn.coach"));
    const fresh = addedSince(sent.log, latest.current?.log);
    latest.current = /** @type {Frame} */ ({ ...sent, names, hint: null, fresh, ...changes });
    return board.show(latest.current);
  };

  /** @param {string | null} hint */
  const showAgain = (hint) =>
    void (latest.current && board.show({ ...latest.current, fresh: 0, hint }));

  /** @param {string[]} moves */
  async function onPlay(moves) {
    const { accept = [], retry } = steps[index];
    const wanted = Array.isArray(accept)
      ? moves.every((move) => accept.includes(move))
      : latest.current && accept(moves, latest.current);
    if (wanted) {
      const before = latest.current;
      if (await attempt(() => playOnEngine(moves), game.t)) return true;
      // After a lost request, the step can be played again.
      latest.current = before;
      showAgain(null);
      return false;
    }
    sound("refuse");
    setCorrection({ text: retry ? game.t(retry) : t("learn.retry") });
    showAgain(null);
    return false;
  }

  /** @param {string[]} moves */
  async function playOnEngine(moves) {
    const { at, record: whole = tutorial.record } = steps[index];
    const request = requests.current;
    let record = whole;
    for (const [offset, move] of moves.entries()) {
      const tried = await post("/app/frames", { record, moves: at + offset, seat, move });
      if (request !== requests.current) return;
      /** @type {string[]} */
      const events = tried.record.events;
      // While the learner follows the record, its later draws still hold.
      record = events.every((event, place) => event === whole.events[place]) ? whole : tried.record;
      await show(tried.frame, { choices: null });
    }
    if (request === requests.current && index + 1 < steps.length) await goTo(index + 1);
    await board.idle;
  }

  async function playRealGame() {
    const offered = await catalogue();
    const seats = [{ who: "me" }, { who: offered.default_bot }];
    await startGame(game, { ...lastPlan(game, offered), seats, options: {} });
  }

  function nextButton() {
    const { accept, hint = Array.isArray(accept) ? accept[0] : undefined } = steps[index];
    const primary = { class: "tutorial-next primary" };
    if (index === steps.length - 1)
      return h(Button, { ...primary, onClick: playRealGame }, t("learn.play"));
    if (!accept) return h(Button, { ...primary, onClick: () => goTo(index + 1) }, t("learn.next"));
    const suggest = { class: "tutorial-next", onClick: () => showAgain(hint ?? null) };
    return hint && h(Button, { ...suggest, icon: "hint" }, t("learn.show"));
  }

  const where = t("learn.step", { step: index + 1, total: steps.length });
  const dots = steps.map((_, each) => h("i", { class: each <= index ? "done" : null }));
  const back = { class: "quiet square", disabled: !index, onClick: () => goTo(index - 1) };
  const instructions = index >= 0 && [
    h(
      "div",
      { class: "tutorial-text" },
      h("p", null, game.t(steps[index].text)),
      h(
        "p",
        { class: "correction", role: "alert" },
        h(Fragment, { key: correction }, correction.text),
      ),
    ),
    h(
      "div",
      { class: "tutorial-foot" },
      h("div", { class: "progress", role: "img", "aria-label": where }, dots),
      h(Button, { ...back, icon: "back" }, t("learn.back")),
      nextButton(),
    ),
  ];
  const tools = [
    h(RulesButton, { board }),
    h(Tool, { icon: "close", href: urls.front }, t("learn.leave")),
  ];
  return h(
    Layout,
    { board, class: "tutorial", status: t("learn.menu"), tools },
    // The instructions come before the board for screen readers and the Tab key.
    h(Area, { class: "layout-side panel" }, instructions),
    h(BoardArea, { board, onPlay }),
  );
}
