// A game's rules, and its extra pages, in dialogs.

import { hostFor, loadGame } from "../games.js";
import { language, t } from "../i18n.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { h } from "../vendor/preact.js";

/** @import { Game, Listing } from "../games.js" */
/** @import { Frame, Options, Page, Rules } from "../types.js" */

/**
 * @param {Listing} listing
 * @param {Options | null} options those of the table, if there is one
 */
export async function openRules({ name, folder }, options) {
  // The rules' figures are styled by the board's sheet.
  const [game, module] = await Promise.all([loadGame(name), import(`${folder}/rules.js`)]);
  const children = await /** @type {Rules} */ (module.default)(game.t, language, options);
  const title = t("rules.title", { game: game.title });
  openDialog(Dialog, { title, class: "reading prose", children });
}

/** @type {(game: Game, title: string, page: Page, frame: Frame) => void} */
export const openPage = (game, title, page, frame) => {
  const children = h(page, { frame, host: hostFor(game) });
  openDialog(Dialog, { title, class: "reading wide", children });
};
