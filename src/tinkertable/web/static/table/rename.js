// The dialog in which someone changes their name at a table.

import { t } from "../i18n.js";
import { changePlayer, me, myName, saveMyName } from "../net/player.js";
import { NameField } from "../start/name.js";
import { useAction } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";
import { postAsSeat } from "./actions.js";

/** @import { State } from "../net/types.js" */

/** @param {{state: State, seat: number, close: () => void}} props */
export function RenameDialog({ state, seat, close }) {
  const old = state.table.seats[seat].name;
  const [value, onInput] = useState(old);
  const [onSubmit] = useAction(async () => {
    const name = value.trim();
    await postAsSeat(state, seat, "name", { name });
    // A guest at this screen does not name its owner.
    if (state.tokens.size === 1 || (old && old === myName())) {
      await (me.state.player ? changePlayer({ name }) : saveMyName(name));
    }
    close();
  });
  const field = h(NameField, { label: t("name.yours"), value, onInput, autofocus: true });
  const save = h("button", { class: "button primary" }, t("name.save"));
  const form = h("form", { class: "share-link", onSubmit }, field, save);
  return h(Dialog, { title: t("name.change"), class: "narrow", close }, form);
}
