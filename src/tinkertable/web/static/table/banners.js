// The banners above and below a live board: what the table waits for, and how the game ended.

import { list, t } from "../i18n.js";
import { get } from "../net/api.js";
import { ownerToken, tokensOf } from "../net/tokens.js";
import { changeText, ratingText } from "../player/rating.js";
import { fetchWaiting } from "../start/my-tables.js";
import { classes } from "../ui/classes.js";
import { Button } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { announce } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useEffect, useLayoutEffect, useState } from "../vendor/preact-hooks.js";
import { downloadRecord, postAsSeat, proposeBot, rematch } from "./actions.js";
import { namesOf, resultText } from "./names.js";
import { askedSeat, isFree, localSeats, seatsInGame } from "./seats.js";

/** @import { GameResult, Proposal, Summary } from "#server/api" */
/** @import { State } from "../net/types.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { ComponentChildren } from "../vendor/preact.js" */

const CLOCK_MS = 2000;
const DAY_SECONDS = 86400;
// The server waits this many times longer for someone who has the table open.
const PRESENT_FACTOR = 10;

/** @type {Map<string, number>} when each proposal reached this page */
const firstSeen = new Map();

/**
 * The one thing that most needs saying above the board, if any. A question comes from `asking`,
 * which at a shared screen waits for the curtain.
 * @param {{state: State, asking?: State, absentSeconds: number, invite: () => unknown}} props
 */
export function WaitingBanner({ state, asking, absentSeconds, invite }) {
  // A player becomes absent by time alone, with no word from the server.
  const [, tick] = useState(0);
  useEffect(() => {
    const clock = setInterval(() => tick(Date.now()), CLOCK_MS);
    return () => clearInterval(clock);
  }, []);
  const waiting = useOtherTables(state);
  if (state.table.over) return null;
  return (
    (asking && proposalBanner(asking, absentSeconds)) ??
    standInBanner(state) ??
    freeSeatBanner(state, invite) ??
    absenceBanner(state, absentSeconds) ??
    nextGameBanner(waiting)
  );
}

/**
 * The other tables that wait for the reader, while this one waits for someone who is away.
 * @param {State} state
 */
function useOtherTables({ table, tokens }) {
  const [waiting, setWaiting] = useState(/** @type {Summary[]} */ ([]));
  const mover = table.seats[table.to_move ?? -1];
  const idle = tokens.size > 0 && mover && !mover.bot && !mover.present && !table.clock?.seconds;
  useEffect(() => {
    if (idle) fetchWaiting().then(setWaiting, () => {});
  }, [idle]);
  return idle ? waiting.filter(({ id }) => id !== table.id) : [];
}

/** @param {Summary[]} waiting */
function nextGameBanner(waiting) {
  if (!waiting.length) return null;
  const next = h(Button, { class: "primary", href: urls.table(waiting[0].id) }, t("games.next"));
  return banner("play", t("games.waiting", { count: waiting.length }), next);
}

/** @param {{id: string}} props of a rated table */
function NewRating({ id }) {
  const [result, setResult] = useState(/** @type {GameResult | null} */ (null));
  useEffect(() => {
    get(`/app/player/results/${id}`).then(
      (answer) => setResult(answer.result),
      () => {},
    );
  }, [id]);
  if (!result || result.rating === null) return null;
  const text = `${ratingText(result.rating)} (${changeText(result.change ?? 0)})`;
  return h("small", { class: "new-rating" }, t("rating.new"), " ", h("bdi", { dir: "ltr" }, text));
}

/** @param {{state: State}} props of a game that is over */
export function ResultBanner({ state }) {
  const { table, tokens } = state;
  const canRematch = tokens.size > 0 || ownerToken(table.id) || table.rematch;
  const label = !table.rematch ? "rematch" : tokens.size ? "rematch.join" : "rematch.watch";
  const download = { class: "tool wide-only", onClick: () => downloadRecord(table.id) };
  return banner(
    "crown",
    resultText(table, namesOf(table.seats), [...tokens.keys()]),
    [
      h(Button, { icon: "graph", href: urls.review(table.id) }, t("review")),
      h(Button, { icon: "play", class: "tool", href: urls.replay(table.id) }, t("replay")),
      h(Button, { ...download, icon: "download" }, t("download")),
      canRematch && h(Button, { class: "primary", onClick: () => rematch(state) }, t(label)),
    ],
    "result",
    table.rated && tokens.size > 0 && h(NewRating, { id: table.id }),
  );
}

/**
 * @param {State} state
 * @param {number} absentSeconds
 */
function proposalBanner(state, absentSeconds) {
  const { proposal, seats } = state.table;
  if (!proposal) return null;
  const [{ id, kind, by, waiting }, names] = [proposal, namesOf(seats)];
  const wish = t(`proposal.${kind}`, { by: names[by], name: names[proposal.seat ?? 0] });
  const asked = askedSeat(state);
  /** @type {(label: string, seat: number, agree: boolean, style?: string) => ComponentChildren} */
  const answer = (label, seat, agree, style) => {
    const onClick = () => postAsSeat(state, seat, "answers", { proposal: id, agree });
    return h(Button, { class: style, onClick }, t(label));
  };
  const withdraw = state.tokens.has(by) && answer("proposal.withdraw", by, false);
  const replaced = state.tokens.has(proposal.seat ?? -1) ? proposal.seat : null;
  if (replaced !== null && (asked ?? replaced) === replaced) {
    const actions = [
      asked !== null && answer("proposal.agree", asked, true),
      answer("proposal.object", replaced, false, "primary"),
    ];
    return banner("people", wish, actions, "asking");
  }
  if (asked === null) {
    const insist = state.tokens.has(by) && canInsist(state, proposal, absentSeconds);
    const awaited = t("proposal.waiting", { names: list(waiting.map((seat) => names[seat])) });
    const actions = [insist && answer("proposal.insist", by, true), withdraw];
    return banner("people", `${wish} ${awaited}`, actions);
  }
  const actions = [
    withdraw,
    answer("proposal.decline", asked, false),
    answer("proposal.agree", asked, true, "primary"),
  ];
  return banner(
    "people",
    `${wish} ${t("proposal.ask", { name: names[asked] })}`,
    actions,
    "asking",
  );
}

/**
 * Two absent people must not keep each other's seats for ever, so the server lets the maker of a
 * proposal for a bot stop waiting for them in time.
 * @param {State} state
 * @param {Proposal} proposal
 * @param {number} absentSeconds
 */
function canInsist({ table, received }, { id, kind, waiting, seat: replaced }, absentSeconds) {
  const key = `${table.id} ${id}`;
  const since = firstSeen.get(key) ?? received;
  firstSeen.set(key, since);
  const someoneAway = waiting.some((seat) => seat === replaced || !table.seats[seat].present);
  return kind === "bot" && someoneAway && Date.now() - since >= 1000 * absentSeconds;
}

/** @param {State} state */
function standInBanner(state) {
  const seat = seatsInGame(state).find((each) => state.table.seats[each].bot);
  if (seat === undefined) return null;
  const onClick = () => postAsSeat(state, seat, "return");
  const back = h(Button, { class: "primary", onClick }, t("seat.return"));
  return banner("bot", t("seat.standIn", { name: namesOf(state.table.seats)[seat] }), back);
}

/**
 * @param {State} state
 * @param {() => unknown} onClick
 */
function freeSeatBanner({ table }, onClick) {
  const count = table.seats.filter(isFree).length;
  if (!count) return null;
  const allowed = tokensOf(table.id).invite || ownerToken(table.id);
  const invite = allowed && h(Button, { class: "primary", onClick }, t("invite"));
  const asked = namesOf(table.seats).filter((_, seat) => table.seats[seat].challenged);
  const awaited = t("proposal.waiting", { names: list(asked) });
  return banner("people", asked.length === count ? awaited : t("table.free", { count }), invite);
}

/**
 * @param {State} state
 * @param {number} absentSeconds
 */
function absenceBanner(state, absentSeconds) {
  const { table, tokens, received } = state;
  const seat = table.to_move;
  if (seat === null || tokens.has(seat) || !localSeats(state).length) return null;
  const days = table.clock?.days;
  if (table.rated || (days && table.clock?.running !== null)) return null;
  const { bot, present } = table.seats[seat];
  const waited = table.waited + (Date.now() - received) / 1000;
  const patience = days ? days * DAY_SECONDS : absentSeconds * (present ? PRESENT_FACTOR : 1);
  if (bot || waited < patience) return null;
  const replace = h(Button, { onClick: () => proposeBot(state, seat) }, t("seat.replace"));
  return banner("person", t("table.absent", { name: namesOf(table.seats)[seat] }), replace);
}

/**
 * New words make a new banner, which is animated and announced.
 * @type {(icon: IconName, text: string, actions: ComponentChildren, style?: string, detail?: ComponentChildren) => ReturnType<typeof h<any>>}
 */
const banner = (icon, text, actions, style, detail) =>
  h(Banner, { key: text, icon, text, actions, style, detail });

/** @param {{icon: IconName, text: string, actions: ComponentChildren, style?: string, detail?: ComponentChildren}} props */
function Banner({ icon, text, actions, style, detail }) {
  useLayoutEffect(() => announce(text), []);
  return h(
    "div",
    { class: classes("banner panel", style) },
    h("p", null, h(Icon, { name: icon }), h("span", null, text, detail)),
    h("div", { class: "actions" }, actions),
  );
}
