// Table talk: the dialog, and telling the reader of what is said while it is closed.

import { t } from "../i18n.js";
import { post } from "../net/api.js";
import { newSecret } from "../net/secrets.js";
import { readStored, writeStored } from "../storage.js";
import { Button, useAction } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Store, useStore } from "../ui/store.js";
import { toast } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { useLayoutEffect, useRef, useState } from "../vendor/preact-hooks.js";
import { namesOf } from "./names.js";

/** @import { State } from "../net/types.js" */

const MAX_LENGTH = 280;
const TOAST_LENGTH = 60; // More would hide the board.
const MAX_REMEMBERED = 100;

/** `read` has the id of the last message read at each of the latest tables. */
const talk = new Store({
  open: false,
  read: readStored("chat", /** @type {Record<string, number>} */ ({})),
});

/** @param {State} state */
export function hasCompany({ table, tokens }) {
  return tokens.size > 0 && table.seats.some((seat, at) => seat.person && !tokens.has(at));
}

/** @type {(state: State, after: number) => State["chat"]["messages"]} */
const othersSince = ({ chat, tokens }, after) =>
  chat.messages.filter(({ id, seat }) => id > after && !tokens.has(seat));

/** @param {State} state */
export function useUnread(state) {
  return othersSince(state, useStore(talk).read[`/${state.table.id}`] ?? 0).length;
}

/**
 * @param {State} before
 * @param {State} state
 */
export function announceMessages(before, state) {
  const latest = othersSince(state, before.chat.messages.at(-1)?.id ?? 0).at(-1);
  if (!latest || talk.state.open) return;
  const letters = [...latest.text];
  const move = letters.slice(0, TOAST_LENGTH).join("") + (letters.length > TOAST_LENGTH ? "…" : "");
  toast(t("log.spoken", { name: namesOf(state.table.seats)[latest.seat], move }));
}

/** @param {{store: Store<{latest: State}>, close: () => void}} props */
export function ChatDialog({ store, close }) {
  const { table, tokens, chat } = useStore(store).latest;
  const [names, [token]] = [namesOf(table.seats), tokens.values()];
  const list = useRef(/** @type {HTMLDivElement | null} */ (null));
  const last = chat.messages.at(-1)?.id ?? 0;
  useLayoutEffect(() => {
    const others = Object.entries(talk.state.read).filter(([key]) => key !== `/${table.id}`);
    const read = Object.fromEntries([...others.slice(-MAX_REMEMBERED), [`/${table.id}`, last]]);
    writeStored("chat", read);
    talk.update({ open: true, read });
    list.current?.scrollTo(0, list.current.scrollHeight);
    return () => talk.update({ open: false });
  }, [last]);

  const rows = chat.messages.map(({ id, seat, text }) =>
    h(
      "p",
      { key: id, class: tokens.has(seat) ? "own" : null },
      h("b", null, h("bdi", null, names[seat])),
      h("span", { dir: "auto" }, text),
    ),
  );
  const mutes = names.map((name, seat) => {
    if (tokens.has(seat) || !table.seats[seat].claimed) return null;
    const muted = !chat.muted.includes(seat);
    const onClick = async () => {
      for (const each of tokens.values()) {
        await post(`/app/tables/${table.id}/mutes`, { seat, muted }, each);
      }
    };
    const button = { icon: /** @type {const} */ ("muted"), class: "small quiet", onClick };
    return h(Button, button, t(muted ? "chat.mute" : "chat.unmute", { name }));
  });
  const messages = { ref: list, class: "messages", role: /** @type {const} */ ("log") };
  return h(
    Dialog,
    { title: t("chat"), class: "narrow chat", close },
    h(
      "div",
      { ...messages, tabindex: 0, "aria-label": t("chat") },
      rows.length ? rows : h("small", { class: "soft" }, t("chat.empty")),
    ),
    h(Composer, { id: table.id, token }),
    h("div", { class: "actions" }, mutes),
  );
}

/**
 * A message keeps its key until it is answered, so that sending it again cannot repeat it.
 * @param {{id: string, token: string}} props
 */
function Composer({ id, token }) {
  const [draft, setDraft] = useState(() => ({ text: "", key: newSecret() }));
  const [onSubmit] = useAction(async () => {
    if (!draft.text.trim()) return;
    await post(`/app/tables/${id}/messages`, draft, token);
    setDraft(({ text }) => ({ text: text === draft.text ? "" : text, key: newSecret() }));
  });
  const field = h("input", {
    class: "field",
    dir: "auto",
    value: draft.text,
    maxlength: MAX_LENGTH,
    autocomplete: "off",
    autofocus: true,
    "aria-label": t("chat.message"),
    onInput: (event) => setDraft({ ...draft, text: event.currentTarget.value }),
  });
  const send = h("button", { class: "button primary" }, t("chat.send"));
  return h("form", { class: "share-link", onSubmit }, field, send);
}
