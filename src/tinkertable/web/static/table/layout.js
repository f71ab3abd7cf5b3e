// The layout of every page that has a board: a slim bar, the board, and the areas round it.

import { t } from "../i18n.js";
import { classes } from "../ui/classes.js";
import { Button } from "../ui/controls.js";
import { useKeepFocus } from "../ui/focus.js";
import { useStore } from "../ui/store.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect, useRef } from "../vendor/preact-hooks.js";
import { openRules } from "./game-pages.js";

/** @import { Host } from "../types.js" */
/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @import { BoardDriver } from "./board-driver.js" */

/**
 * @param {object} props
 * @param {BoardDriver} props.board
 * @param {string} props.status
 * @param {ComponentChildren} props.tools
 * @param {ComponentChildren} [props.clocks]
 * @param {string} [props.class]
 * @param {boolean} [props.curtained]
 * @param {ComponentChildren} [props.overlay]
 * @param {ComponentChildren} [props.children] the areas, in the order of the Tab key
 */
export function Layout({
  board,
  status,
  tools,
  clocks,
  class: style,
  curtained,
  overlay,
  children,
}) {
  const { turn, moves } = useStore(board.status);
  const logo = h("img", { src: "/static/art/logo.svg", alt: t("home") });
  const bar = h(
    "header",
    { class: "bar" },
    h("a", { class: "bar-home", href: urls.front, title: t("home") }, logo),
    h(
      "div",
      { class: "bar-title" },
      h("h1", null, board.game.title),
      h("p", { class: "bar-status" }, status),
    ),
    clocks,
    // A click leaves the focus in the game, so that Enter does not press Undo a second time.
    h(
      "div",
      { class: "bar-tools", onMouseDown: (/** @type {Event} */ event) => event.preventDefault() },
      tools,
    ),
  );
  const data = {
    "data-turn": curtained && turn !== "changing" ? "curtain" : turn,
    "data-moves": moves,
  };
  return h(
    "div",
    { class: classes("layout", style), ...data },
    bar,
    h("main", null, children),
    overlay,
  );
}

/** @param {{board: BoardDriver, onPlay?: Host["play"], curtain?: ComponentChildren}} props */
export function BoardArea({ board, onPlay, curtain }) {
  const ref = useRef(/** @type {any} */ (null));
  const latest = useRef(onPlay);
  latest.current = onPlay;
  useLayoutEffect(
    () => board.mount(ref.current, async (moves) => latest.current?.(moves) ?? false),
    [],
  );
  const element = h("div", { ref, class: "layout-board", inert: Boolean(curtain) });
  return h("div", { class: "layout-middle" }, element, curtain);
}

/** @param {{class: string, children?: ComponentChildren}} props */
export function Area(props) {
  return h("div", { ...props, ref: useKeepFocus() });
}

/** @param {Parameters<typeof Button>[0]} props of a button in the bar */
export function Tool(props) {
  return h(Button, { ...props, class: classes("quiet tool", props.class) });
}

/** @param {{board: BoardDriver}} props */
export function RulesButton({ board }) {
  const onClick = () => openRules(board.game, board.frame?.options ?? null);
  return h(Tool, { icon: "book", onClick }, t("rules"));
}
