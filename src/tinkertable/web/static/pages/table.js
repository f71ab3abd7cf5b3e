// The page of a live table, for its players and its spectators.

import { HintPanel } from "../coach/hints.js";
import { loadGame, loadListing, reducedMotion } from "../games.js";
import { t } from "../i18n.js";
import { catalogue } from "../net/api.js";
import { LiveTable } from "../net/live-table.js";
import { loadPlayer } from "../net/player.js";
import { dismissAlerts } from "../net/push.js";
import { withRetries } from "../replay/retry.js";
import { fetchSummary, postAsSeat } from "../table/actions.js";
import { ResultBanner, WaitingBanner } from "../table/banners.js";
import { ChallengePage } from "../table/challenge.js";
import { ChatDialog, hasCompany, useUnread } from "../table/chat.js";
import { Clocks } from "../table/clocks.js";
import { Confetti } from "../table/confetti.js";
import { TableController } from "../table/controller.js";
import { Curtain } from "../table/curtain.js";
import { Area, BoardArea, Layout, RulesButton, Tool } from "../table/layout.js";
import { useLogPanel } from "../table/log.js";
import { Menu } from "../table/menu.js";
import { canInvite, openInvitation, openPlayers } from "../table/players.js";
import { isFree, localSeats } from "../table/seats.js";
import { promptOf } from "../table/turn-alerts.js";
import { needsCurtain } from "../table/viewer.js";
import { useTitle } from "../ui/alerts.js";
import { classes } from "../ui/classes.js";
import { Button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { useStore } from "../ui/store.js";
import { attempt, messages, toast } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect } from "../vendor/preact-hooks.js";

/** @import { State } from "../net/types.js" */

/** @type {import("./types.js").PageLoader} */
export async function load([id], { signal, fail }) {
  signal.addEventListener("abort", () => messages.update({ offline: false }));
  const table = await withRetries(() => loadPlayer().then(() => fetchSummary(id)), signal);
  if (!table || signal.aborted) return null;
  attempt(() => dismissAlerts(id));
  if (table.access?.challenged && !table.over) {
    return h(ChallengePage, { game: await loadListing(table.game), table });
  }
  return new Promise((show) => {
    /** @param {State} first */
    const setUp = async (first) => {
      const [game, { limits }] = await Promise.all([loadGame(first.table.game), catalogue()]);
      const controller = new TableController(game, live, first, signal);
      show(h(TablePage, { controller, absentSeconds: limits.absent_seconds }));
      return controller;
    };
    /** @type {Promise<TableController | void> | undefined} */
    let ready;
    const live = new LiveTable(
      id,
      {
        onState(state) {
          ready ??= setUp(state).catch(fail);
          ready.then((controller) => signal.aborted || controller?.update(state));
        },
        onConnection: (connected) => messages.update({ offline: !connected }),
        onSeatLost: () => toast(t("seat.gone")),
        onError: fail,
      },
      signal,
    );
  });
}

/** @param {{controller: TableController, absentSeconds: number}} props */
function TablePage({ controller, absentSeconds }) {
  const { board, store, playback } = controller;
  const { game } = board;
  const { latest: state, shown, won, hints } = useStore(store);
  const { curtain, ...logged } = useStore(playback.store);
  const log = useLogPanel({ game, ...logged });
  const [invite, players] = [() => openInvitation(store), () => openPlayers(store)];
  useTitle(game.title, promptOf(state));
  useLayoutEffect(() => {
    if (canInvite(state) && state.table.seats.some((seat) => isFree(seat) && !seat.challenged))
      attempt(invite);
  }, []);

  const seated = localSeats(state);
  const lastMover = state.log.findLast((entry) => seated.includes(entry.seat))?.seat;
  const hint = {
    "aria-disabled": !seated.includes(state.table.to_move ?? -1),
    onClick: () => controller.askForHint(),
  };
  const undo = {
    "aria-disabled": lastMover === undefined,
    onClick: () => postAsSeat(state, lastMover ?? 0, "proposals", { kind: "undo" }),
  };
  const openChat = hasCompany(state) ? () => openDialog(ChatDialog, { store }) : undefined;
  const menu = () => openDialog(Menu, { board, state, openPlayers: players, openChat });
  const assisted = !state.table.over && !state.table.rated && seated.length > 0;
  const unread = useUnread(state) > 0 && "unread";
  const chat = { class: classes(assisted && "wide-only", unread), onClick: openChat };
  const tools = [
    assisted && h(Tool, { ...hint, icon: "hint" }, t("hint")),
    assisted && h(Tool, { ...undo, icon: "undo" }, t("undo")),
    h(RulesButton, { board }),
    log.button,
    openChat && h(Tool, { ...chat, icon: "chat" }, t("chat")),
    h(Tool, { icon: "people", class: "wide-only", onClick: players }, t("people")),
    h(
      Button,
      { icon: "menu", class: classes("quiet square", assisted && unread), onClick: menu },
      t("menu"),
    ),
  ];
  const asking = needsCurtain(game, state) ? shown : state;
  const status = state.tokens.size ? (state.table.rated ? t("rated") : "") : t("table.watching");
  const overlay = won && !reducedMotion.matches && h(Confetti, null);
  return h(
    Layout,
    { board, status, tools, clocks: h(Clocks, { state }), overlay, curtained: Boolean(curtain) },
    h(Area, { class: "layout-above" }, h(WaitingBanner, { state, asking, absentSeconds, invite })),
    h(BoardArea, {
      board,
      onPlay: (moves) => controller.play(moves),
      curtain: curtain && h(Curtain, { ...curtain, board }),
    }),
    hints && h(HintPanel, { ...hints, game, onPick: (move) => controller.suggest(move) }),
    log.panel,
    h(Area, { class: "layout-below" }, shown?.table.over && h(ResultBanner, { state: shown })),
  );
}
