// A game's rules, and its extra pages, in dialogs.

import { el } from "../dom.js";
import { hostFor, loadGame } from "../games.js";
import { language, t } from "../i18n.js";
import { openDialog } from "../ui/dialog.js";

/** @import { Game, Listing } from "../games.js" */
/** @import { Frame, Options, Rules } from "../types.js" */

/**
 * @param {Listing} listing
 * @param {Options | null} options those of the table, if there is one
 */
export async function openRules(listing, options) {
  // The rules' pictures are styled by the board's sheet.
  const [game, text] = await Promise.all([
    loadGame(listing.name),
    import(`${listing.folder}/rules.js`),
  ]);
  const rules = /** @type {Rules} */ (text.default);
  const content = await rules(game.t, language, options);
  openDialog(t("rules.title", { game: game.title }), content, { look: "reading prose" });
}

/**
 * @param {Game} game
 * @param {string} key
 * @param {Frame} frame
 */
export async function openPage(game, key, frame) {
  const element = el("div");
  openDialog(game.t(`page.${key}`), element, { look: "reading wide" });
  await game.module.pages?.[key](element, frame, hostFor(game));
}
