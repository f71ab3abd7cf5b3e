// What a review says of one player's whole game: the costliest moves, and luck against skill.

import { el } from "../dom.js";
import { number, t } from "../i18n.js";
import { formatValue } from "./format.js";

/** @import { Account, Review, Verdict } from "./types.js" */

/**
 * @param {Review} review
 * @param {number} seat
 * @param {number} shown the number of the move on the board
 * @param {(verdict: Verdict) => string} nameOf
 * @param {(verdict: Verdict) => void} onPick
 */
export function costliestMoves(review, seat, shown, nameOf, onPick) {
  const alone = review.accounts.length === 1;
  const rows = review.costliest[seat].map((move) => {
    const verdict = review.moves[move - 1];
    const row = el(
      "button",
      {
        type: "button",
        "aria-current": move === shown && "step",
        "data-focus": `costly ${move}`,
        onclick: () => onPick(verdict),
      },
      el("small", null, number(move)),
      el("span", null, nameOf(verdict)),
      el("b", { dir: "ltr" }, formatValue(-verdict.cost, alone, true)),
    );
    return el("li", null, row);
  });
  return el(
    "section",
    { class: "costly" },
    el("h2", null, t("review.costliest")),
    rows.length ? el("ol", null, rows) : el("p", { class: "soft" }, t("review.flawless")),
  );
}

/**
 * @param {Account} account
 * @param {boolean} alone
 */
export function luckAndSkill(account, alone) {
  /** @type {("own_moves" | "other_moves" | "luck")[]} */
  const causes = alone ? ["own_moves", "luck"] : ["own_moves", "other_moves", "luck"];
  const widest = Math.max(alone ? 1 : 0.25, ...causes.map((cause) => Math.abs(account[cause])));
  const rows = causes.map((cause) => {
    const change = account[cause];
    const style = { "--share": Math.abs(change) / widest };
    return el(
      "li",
      null,
      el("span", null, t(`review.${cause}`)),
      el(
        "span",
        { class: "breakdown-bar", dir: "ltr" },
        el("i", { class: change < 0 && "loss", style }),
      ),
      el("b", { dir: "ltr" }, formatValue(change, alone, true)),
    );
  });
  const ends = { start: formatValue(account.start, alone), end: formatValue(account.end, alone) };
  return el(
    "section",
    { class: "breakdown" },
    el("h2", null, t("review.account")),
    el("p", { class: "soft" }, t("review.from_to", ends)),
    el("ul", null, rows),
  );
}
