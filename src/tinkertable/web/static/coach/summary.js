// What a review says of one player's whole game: the costliest moves, and luck against skill.

import { number, t } from "../i18n.js";
import { Button, Select } from "../ui/controls.js";
import { h } from "../vendor/preact.js";
import { decisionAt, movesOf } from "./decisions.js";
import { formatValue } from "./format.js";
import { Accuracy, Grade } from "./grades.js";

/** @import { Account, Review } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { Frame } from "../types.js" */
/** @import { Shown } from "./move-review.js" */

/** @param {{game: Game, shown: Shown | null, progress?: number, seat: number, onFollow: (seat: number) => void, onShowMove: (move: number) => void, onLearn: () => unknown}} props */
export function ReviewSummary({ game, shown, progress, seat, onFollow, onShowMove, onLearn }) {
  if (!shown?.review) {
    const bar = h("progress", { "aria-label": t("review.working"), value: progress });
    return h("section", null, h("h2", null, t("review.working")), bar);
  }
  const { frame, review } = shown;
  const choices = frame.names.map((name, value) => ({ value, label: t("review.of", { name }) }));
  const alone = choices.length === 1;
  const grades = review.costliest[seat].map((move) => review.moves[move - 1].grade);
  const hasMistakes = game.puzzles && (grades.includes("mistake") || grades.includes("blunder"));
  return [
    !alone && h(Select, { label: t("review.player"), choices, value: seat, onChange: onFollow }),
    h(CostliestMoves, { game, frame, review, seat, onPick: onShowMove }),
    !alone &&
      hasMistakes &&
      h(Button, { icon: "puzzle", class: "small", onClick: onLearn }, t("review.learn")),
    h(Accuracy, { review, seat }),
    h(Breakdown, { account: review.accounts[seat], alone }),
  ];
}

/** @param {{game: Game, frame: Frame, review: Review, seat: number, onPick: (move: number) => void}} props */
function CostliestMoves({ game, frame, review, seat, onPick }) {
  const rows = review.costliest[seat].map((move) => {
    const { played, cost, grade, seat: to_move } = review.moves[move - 1];
    const made = decisionAt(review, move - 1)?.from ?? 0;
    const current = made === frame.log.length ? "step" : false;
    const row = h(
      "button",
      { type: "button", "aria-current": current, onClick: () => onPick(move) },
      h("small", null, number(made + 1)),
      h("span", null, game.module.nameMove(movesOf(played), { ...frame, to_move }, game.t)),
      h(Grade, { grade }),
      h("b", { dir: "ltr" }, formatValue(-cost, frame.names.length === 1, true)),
    );
    return h("li", { key: move }, row);
  });
  return h(
    "section",
    { class: "costly" },
    h("h2", null, t("review.costliest")),
    rows.length ? h("ol", null, rows) : h("p", { class: "soft" }, t("review.flawless")),
  );
}

/** @param {{account: Account, alone: boolean}} props */
function Breakdown({ account, alone }) {
  const { own_moves, luck, revisions } = account;
  const other_moves = account.other_moves - revisions;
  const causes = Object.entries(
    alone
      ? { own_moves, luck }
      : { own_moves, other_moves, luck, ...(revisions ? { revisions } : {}) },
  );
  const widest = Math.max(alone ? 1 : 0.25, ...causes.map(([, change]) => Math.abs(change)));
  const rows = causes.map(([cause, change]) => {
    const bar = {
      class: change < 0 ? "loss" : null,
      style: { "--share": Math.abs(change) / widest },
    };
    return h(
      "li",
      null,
      h("span", null, t(`review.${cause}`)),
      h("span", { class: "breakdown-bar", dir: "ltr" }, h("i", bar)),
      h("b", { dir: "ltr" }, formatValue(change, alone, true)),
    );
  });
  const ends = { start: formatValue(account.start, alone), end: formatValue(account.end, alone) };
  return h(
    "section",
    { class: "breakdown" },
    h("h2", null, t("review.account")),
    h("p", { class: "soft" }, t("review.from_to", ends)),
    h("ul", null, rows),
  );
}
