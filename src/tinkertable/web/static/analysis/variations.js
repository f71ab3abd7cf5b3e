// The tree of variations as a list, and the coach's best moves as it thinks.

import { movesOf } from "../coach/decisions.js";
import { MoveCard } from "../coach/move-card.js";
import { withCompileNotice } from "../games.js";
import { number, t } from "../i18n.js";
import { post } from "../net/api.js";
import { AppError, errorMessage } from "../net/errors.js";
import { withRetries } from "../replay/retry.js";
import { useSerialEffect } from "../replay/stepping.js";
import { classes } from "../ui/classes.js";
import { Button } from "../ui/controls.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact-hooks.js";
import { isOnMainLine, treeRows } from "./tree.js";

/** @import { GameRecord, Hint } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { Frame } from "../types.js" */
/** @import { Node } from "./tree.js" */

const MAX_INDENT = 4;

/**
 * @param {{root: Node, current: Node, names: string[], nameOf: (node: Node) => string,
 *   onPick: (node: Node) => void, onPromote: () => void, onRemove: () => unknown}} props
 */
export function Variations({ root, current, names, nameOf, onPick, onPromote, onRemove }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    ref.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current]);
  const rows = treeRows(root).map(({ node, number: at, depth }) => {
    const style = { "--depth": Math.min(depth, MAX_INDENT) };
    const button = {
      type: "button",
      "aria-current": node === current ? "step" : undefined,
      onClick: () => onPick(node),
    };
    const name = names.length > 1 && node.seat !== null && h("bdi", null, names[node.seat]);
    return h(
      "li",
      { class: classes(depth > 0 && "variation"), style },
      h("button", button, h("small", null, number(at)), h("span", null, name, " ", nameOf(node))),
    );
  });
  const promote = { class: "small", "aria-disabled": isOnMainLine(current), onClick: onPromote };
  const remove = { class: "small", "aria-disabled": current === root, onClick: onRemove };
  return h(
    "div",
    { class: "variations" },
    h("ol", { ref, "data-empty": t("analysis.empty") }, rows),
    h(
      "div",
      { class: "actions" },
      h(Button, promote, t("analysis.promote")),
      h(Button, remove, t("analysis.remove")),
    ),
  );
}

/**
 * Asks again and again, for more thought each time, until the position is left.
 * If all that the mover holds is `unknown`, there is nothing to think about.
 * @param {{game: Game, record: GameRecord, frame: Frame, unknown: boolean, picked: string | null, onPick: (moves: string | null) => void}} props
 */
export function BestMoves({ game, record, frame, unknown, picked, onPick }) {
  const [found, setFound] = useState(
    /** @type {{record: GameRecord, hints: Hint[], final: boolean, problem?: string} | null} */ (
      null
    ),
  );
  const idle = frame.over || unknown;
  useSerialEffect(
    async (outdated) => {
      for (let step = 0, final = idle; !final && !outdated.aborted; step++) {
        const ask = () => withCompileNotice(game, post("/app/analyses", { record, step }), true);
        const sent = await withRetries(ask, outdated).catch((error) => {
          if (!(error instanceof AppError)) throw error;
          return { hints: [], final: true, problem: errorMessage(error, game.t) };
        });
        if (sent) setFound({ record, ...sent });
        final = sent?.final ?? true;
      }
    },
    [record],
  );
  const now = found?.record === record ? found : null;
  const cards = now?.hints.map((hint) => {
    const moves = movesOf(hint);
    const pick = () => onPick(moves === picked ? null : moves);
    return h(MoveCard, { key: moves, game, frame, hint, picked: moves === picked, onPick: pick });
  });
  const thinking = !idle && !now?.final;
  const why = frame.over ? "review.end" : unknown ? "error.rack_unknown" : "analysis.thinking";
  const note = now?.problem ?? t(why);
  const title = t(frame.scores.length === 1 ? "hints.score" : "hints.chance");
  return h(
    "section",
    { class: "best-moves", "aria-label": title, "aria-busy": thinking },
    h("h2", null, title),
    cards?.length ? h("div", { class: "move-cards" }, cards) : h("p", { class: "soft" }, note),
  );
}
