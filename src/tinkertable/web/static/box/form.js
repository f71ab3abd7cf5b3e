// The form that begins a game with the real box: who plays, and by which rules.

import { loadEnteredGame } from "../entry/game.js";
import { withCompileNotice } from "../games.js";
import { number, t } from "../i18n.js";
import { post } from "../net/api.js";
import { myName } from "../net/player.js";
import { pendingSecret, settleSecret } from "../net/secrets.js";
import { NameField } from "../start/name.js";
import { OptionEditor } from "../start/options.js";
import { usableOptions } from "../start/plan.js";
import { readStored, writeStored } from "../storage.js";
import { defaultName } from "../table/names.js";
import { Button, Segments } from "../ui/controls.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";
import { rememberBox } from "./known.js";

/** @import { EnteredGame } from "../entry/types.js" */
/** @import { Listing } from "../games.js" */
/** @import { Options } from "../types.js" */

/** @param {string} name */
export async function openBoxForm(name) {
  openDialog(BoxForm, { game: await loadEnteredGame(name) });
}

/** @param {{game: EnteredGame, close: () => void}} props */
function BoxForm({ game, close }) {
  const stored = `box.${game.name}`;
  const [last] = useState(() =>
    readStored(stored, { names: [myName(), ""], options: game.box_options }),
  );
  const [names, setNames] = useState(last.names);
  const [options, setOptions] = useState(() => usableOptions(game, last.options));
  async function start() {
    const key = pendingSecret("box");
    const making = post("/app/boxes", { game: game.name, names, options, key });
    const box = await withCompileNotice(game, making);
    rememberBox(box);
    settleSecret(key);
    writeStored(stored, { names, options });
    location.hash = urls.box(box.id);
  }
  /** @param {number} players */
  const resize = (players) => setNames(Array.from({ length: players }, (_, at) => names[at] ?? ""));
  /** @param {Options} changes */
  const onChange = (changes) => setOptions((latest) => ({ ...latest, ...changes }));
  const onClick = () => attempt(start, game.t);
  const footer = h(Button, { class: "primary large", onClick }, t("form.start"));
  return h(
    Dialog,
    { title: game.t("box"), class: "form box-form", footer, close },
    h("p", { class: "soft" }, game.t("box.help")),
    h("h3", null, t("box.players")),
    h(PlayerCount, { game, value: names.length, onChange: resize }),
    h(NameFields, { names, onChange: setNames }),
    h("h3", null, t("form.rules")),
    h(OptionEditor, { game, options, players: names.length, onChange }),
  );
}

/** @param {{game: Listing, value: number, onChange: (players: number) => void}} props */
export function PlayerCount({ game, value, onChange }) {
  const choices = game.players.map((count) => ({ value: count, label: number(count) }));
  return h(Segments, { label: t("people"), choices, value, onChange });
}

/** @param {{names: string[], onChange: (names: string[]) => void}} props */
export function NameFields({ names, onChange }) {
  const fields = names.map((value, seat) =>
    h(NameField, {
      label: t("name.of", { number: seat + 1 }),
      placeholder: defaultName(seat),
      value,
      onInput: (name) => onChange(names.map((old, at) => (at === seat ? name : old))),
    }),
  );
  return h("div", { class: "name-fields" }, fields);
}
