// The strips above and below a live board: what the table waits for, and how the game ended.

import { el } from "../dom.js";
import { list, t } from "../i18n.js";
import { ownerToken, tokensOf } from "../net/tokens.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { urls } from "../urls.js";
import { answer, downloadRecord, localSeats, postAsSeat, rematch } from "./actions.js";
import { namesOf, resultText } from "./names.js";

/** @import { Child } from "../dom.js" */
/** @import { Proposal, Seat, State } from "../net/types.js" */
/** @import { Icon } from "../ui/icons.js" */

// The server is this much more patient with someone who has the table open.
const PATIENCE_IF_PRESENT = 10;

/** @type {Map<string, number>} when each proposal reached this page */
const firstSeen = new Map();

/**
 * The one thing that most needs saying above the board, if any.
 * @param {State} state
 * @param {number} absentSeconds
 * @param {() => unknown} invite
 */
export function waitingBanner(state, absentSeconds, invite) {
  if (state.table.over) return null;
  return (
    proposalStrip(state, absentSeconds) ??
    standInStrip(state) ??
    freeSeatStrip(state, invite) ??
    absenceStrip(state, absentSeconds)
  );
}

/**
 * @param {State} state
 * @param {number} seat
 */
export function proposeBot(state, seat) {
  return postAsSeat(state, localSeats(state)[0], "proposals", { kind: "bot", seat });
}

/** @param {State} state */
export function resultBanner(state) {
  const { table, tokens } = state;
  if (!table.over) return null;
  const mayRematch = tokens.size > 0 || ownerToken(table.id);
  const label = !table.rematch ? "rematch" : tokens.size ? "rematch.join" : "rematch.watch";
  return strip("result", "crown", resultText(table, namesOf(table.seats), [...tokens.keys()]), [
    button(t("review"), urls.review(table.id), { icon: "graph" }),
    button(t("replay"), urls.replay(table.id), { icon: "play", look: "tool" }),
    button(t("download"), () => downloadRecord(table.id), {
      icon: "download",
      look: "tool wide-only",
    }),
    (mayRematch || table.rematch) && button(t(label), () => rematch(state), { look: "primary" }),
  ]);
}

/**
 * @param {State} state
 * @param {number} absentSeconds
 */
function proposalStrip(state, absentSeconds) {
  const { proposal, seats } = state.table;
  if (!proposal) return null;
  const names = namesOf(seats);
  const wish = t(`proposal.${proposal.kind}`, {
    by: names[proposal.by],
    name: names[proposal.seat ?? 0],
  });
  const asked = proposal.waiting.filter((seat) => state.tokens.has(seat));
  const awaited = list((asked.length ? asked : proposal.waiting).map((seat) => names[seat]));
  const refuse = () => answer(state, false);
  if (!asked.length) {
    const ours = state.tokens.has(proposal.by);
    const insist = () =>
      postAsSeat(state, proposal.by, "answers", { proposal: proposal.id, agree: true });
    return strip("", "people", `${wish} ${t("proposal.waiting", { names: awaited })}`, [
      ours && mayInsist(state, proposal, absentSeconds) && button(t("proposal.insist"), insist),
      ours && button(t("proposal.withdraw"), refuse),
    ]);
  }
  const question = t("proposal.ask", { names: awaited, count: asked.length });
  return strip("asking", "people", `${wish} ${question}`, [
    button(t("proposal.decline"), refuse),
    button(t("proposal.agree"), () => answer(state, true), { look: "primary" }),
  ]);
}

/**
 * Two absent people must not keep each other's seats for ever, so the server lets the maker of a
 * proposal for a bot stop waiting for them in time.
 * @param {State} state
 * @param {Proposal} proposal
 * @param {number} absentSeconds
 */
function mayInsist({ table, received }, { id, kind, waiting }, absentSeconds) {
  const key = `${table.id} ${id}`;
  const since = firstSeen.get(key) ?? received;
  firstSeen.set(key, since);
  const someoneAway = waiting.some((seat) => !table.seats[seat].present);
  return kind === "bot" && someoneAway && Date.now() - since >= 1000 * absentSeconds;
}

/** @param {State} state */
function standInStrip(state) {
  const seat = [...state.tokens.keys()].find((each) => state.table.seats[each].bot);
  if (seat === undefined) return null;
  const name = namesOf(state.table.seats)[seat];
  const back = button(t("seat.return"), () => postAsSeat(state, seat, "return"), {
    look: "primary",
  });
  return strip("", "bot", t("seat.standIn", { name }), back);
}

/**
 * @param {State} state
 * @param {() => unknown} invite
 */
function freeSeatStrip({ table }, invite) {
  const count = table.seats.filter(isFree).length;
  if (!count) return null;
  const open =
    !!(tokensOf(table.id).invite || ownerToken(table.id)) &&
    button(t("invite"), invite, { look: "primary" });
  return strip("", "people", t("table.free", { count }), open);
}

/**
 * @param {State} state
 * @param {number} absentSeconds
 */
function absenceStrip(state, absentSeconds) {
  const { table, tokens, received } = state;
  const seat = table.to_move;
  if (seat === null || tokens.has(seat) || !localSeats(state).length) return null;
  const { bot, present } = table.seats[seat];
  const waited = table.waited + (Date.now() - received) / 1000;
  if (bot || waited < absentSeconds * (present ? PATIENCE_IF_PRESENT : 1)) return null;
  const name = namesOf(table.seats)[seat];
  const replace = button(t("seat.replace"), () => proposeBot(state, seat));
  return strip("", "person", t("table.absent", { name }), replace);
}

/** @param {Seat} seat */
export function isFree({ person, claimed, bot }) {
  return person && !claimed && !bot;
}

/**
 * @param {string} look
 * @param {Icon} picture
 * @param {string} text
 * @param {Child} actions
 */
function strip(look, picture, text, actions) {
  return el(
    "div",
    { class: ["banner panel", look] },
    el("p", null, icon(picture), el("span", null, text)),
    el("div", { class: "actions" }, actions),
  );
}
