// The new-game form.

import { Caveat, loadGame } from "../games.js";
import { t } from "../i18n.js";
import { catalogue } from "../net/api.js";
import { Button } from "../ui/controls.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { attempt } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";
import { OptionEditor } from "./options.js";
import { lastPlan, startGame } from "./plan.js";
import { SeatEditor } from "./seats.js";

/** @import { Catalogue } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { Options } from "../types.js" */

/** @param {string} name */
export async function openForm(name) {
  const [game, offered] = await Promise.all([loadGame(name), catalogue()]);
  openDialog(NewGameForm, { game, offered });
}

/** @param {{game: Game, offered: Catalogue, close: () => void}} props */
function NewGameForm({ game, offered, close }) {
  const [plan, setPlan] = useState(() => lastPlan(game, offered));
  /** @param {Options} changes which may come late, as an upload's do */
  const setOptions = (changes) =>
    setPlan((latest) => ({ ...latest, options: { ...latest.options, ...changes } }));
  const start = () => attempt(() => startGame(game, plan), game.t);
  const footer = h(Button, { class: "primary large", onClick: start }, t("form.start"));
  return h(
    Dialog,
    { title: t("form.title", { game: game.title }), class: "form", footer, close },
    h(Caveat, { game }),
    h("h3", null, t("people")),
    h(SeatEditor, { game, offered, plan, onChange: (changes) => setPlan({ ...plan, ...changes }) }),
    h("h3", null, t("form.rules")),
    h(OptionEditor, {
      game,
      options: plan.options,
      players: plan.seats.length,
      onChange: setOptions,
    }),
  );
}
