// The new-game form.

import { el } from "../dom.js";
import { loadGame } from "../games.js";
import { t } from "../i18n.js";
import { catalogue } from "../net/api.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { attempt } from "../ui/toasts.js";
import { optionsEditor } from "./options.js";
import { lastPlan, start } from "./plan.js";
import { seatsEditor } from "./seats.js";

/** @param {string} name */
export async function openForm(name) {
  const [game, offered] = await Promise.all([loadGame(name), catalogue()]);
  const plan = lastPlan(game, offered);
  const options = optionsEditor(game, plan);
  const begin = () => attempt(() => start(game, plan), game.t);
  openDialog(
    t("form.title", { game: game.title }),
    [
      el("h3", null, t("people")),
      seatsEditor(game, offered, plan, options.refresh),
      el("h3", null, t("form.rules")),
      options.element,
    ],
    { look: "form", footer: button(t("form.start"), begin, { look: "primary large" }) },
  );
}
