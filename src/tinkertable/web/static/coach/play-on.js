// Plays on from a point of a review, at a new table against a bot.

import { t } from "../i18n.js";
import { catalogue, post } from "../net/api.js";
import { saveTokens } from "../net/tokens.js";
import { myName } from "../start/name.js";
import { lastPlan, levelChoices, levelOf } from "../start/plan.js";
import { claimSeat } from "../table/actions.js";
import { button, select, setting } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { urls } from "../urls.js";

/** @import { Game } from "../games.js" */
/** @import { GameRecord } from "../types.js" */

/**
 * @param {Game} game
 * @param {GameRecord} record
 * @param {number} moves how many of its moves stand
 * @param {number} seat the one to take
 * @param {string} name of whoever sat there
 */
export async function playOn(game, record, moves, seat, name) {
  const offered = await catalogue();
  let level = levelOf(lastPlan(game, offered), offered) ?? offered.default_bot;
  const begin = async () => {
    const seats = Array.from({ length: record.players }, (_, at) =>
      at === seat ? "person" : level,
    );
    const { id, invite, owner } = await post("/app/reviews/tables", { record, moves, seats });
    saveTokens(id, { invite, owner });
    await claimSeat(id, { invite, name: myName().trim() });
    location.hash = urls.table(id);
  };
  if (record.players === 1) return begin();
  const chooser = select(t("level"), levelChoices(offered), level, (chosen) => {
    level = chosen;
  });
  openDialog(t("review.play"), setting(t("level"), t("review.play.help", { name }), chooser), {
    footer: button(t("form.start"), begin, { look: "primary" }),
  });
}
