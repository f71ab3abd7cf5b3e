// The new-game form.

import { Caveat, loadGame } from "../games.js";
import { t } from "../i18n.js";
import { catalogue, get } from "../net/api.js";
import { me } from "../net/player.js";
import { Button } from "../ui/controls.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { attempt } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";
import { OptionEditor } from "./options.js";
import { PaceEditor } from "./pace.js";
import { describeUploads, lastPlan, startGame } from "./plan.js";
import { SeatEditor } from "./seats.js";

/** @import { Catalogue, Opponent } from "#server/api" */
/** @import { Game } from "../games.js" */
/** @import { Options } from "../types.js" */
/** @import { Plan } from "./plan.js" */

/**
 * @param {string} name
 * @param {Partial<Plan>} [preset] what is to differ from the last plan
 */
export async function openForm(name, preset = {}) {
  const met = me.state.player ? get("/app/player/opponents") : [];
  const [game, offered, opponents] = await Promise.all([loadGame(name), catalogue(), met]);
  openDialog(NewGameForm, { game, offered, opponents, preset });
}

/** @param {{game: Game, offered: Catalogue, opponents: Opponent[], preset: Partial<Plan>, close: () => void}} props */
function NewGameForm({ game, offered, opponents, preset, close }) {
  const [plan, setPlan] = useState(() => ({ ...lastPlan(game, offered), ...preset }));
  /** @param {Partial<Plan>} changes */
  const onChange = (changes) => setPlan({ ...plan, ...changes });
  /** @param {Options} changes which may come late, as an upload's do */
  const setOptions = (changes) =>
    setPlan((latest) => ({ ...latest, options: { ...latest.options, ...changes } }));
  const start = () => attempt(() => startGame(game, plan), game.t);
  const label = [t("form.start"), ...describeUploads(game, plan)].join(" · ");
  const footer = h(Button, { class: "primary large", onClick: start }, label);
  return h(
    Dialog,
    { title: t("form.title", { game: game.title }), class: "form", footer, close },
    h(Caveat, { game }),
    h("h3", null, t("people")),
    h(SeatEditor, { game, offered, opponents, plan, onChange }),
    h("h3", null, t("clock")),
    h(PaceEditor, { plan, onChange }),
    h("h3", null, t("form.rules")),
    h(OptionEditor, {
      game,
      options: plan.options,
      players: plan.seats.length,
      onChange: setOptions,
    }),
  );
}
