// Plays on from a point of a review or of an analysis, at a new table: against a bot or friends.

import { t } from "../i18n.js";
import { catalogue } from "../net/api.js";
import { openTable } from "../net/claims.js";
import { myName } from "../net/player.js";
import { lastPlan, levelChoices, levelOf } from "../start/plan.js";
import { Button, Select, Setting } from "../ui/controls.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";

/** @import { GameRecord } from "#server/api" */
/** @import { Game } from "../games.js" */

/**
 * @param {Game} game
 * @param {GameRecord} record
 * @param {number} moves how many of its moves stand
 * @param {number} seat the one to take
 * @param {string} name of whoever sat there
 */
export async function playOn(game, record, moves, seat, name) {
  const offered = await catalogue();
  const first = levelOf(lastPlan(game, offered), offered) ?? offered.default_bot;
  /** @param {string} rival a level, or "person" */
  const start = async (rival) => {
    const seats = Array.from({ length: record.players }, (_, at) =>
      at === seat ? "person" : rival,
    );
    const people = [{ name: myName().trim(), seat }];
    const id = await openTable("/app/reviews/tables", { record, moves, seats }, people);
    location.hash = urls.table(id);
  };
  if (record.players === 1) return start(first);
  const choices = [...levelChoices(offered), { value: "person", label: t("who.friend") }];
  openDialog(LevelDialog, { name, choices, first, start });
}

/** @param {{name: string, choices: {value: string, label: string}[], first: string, start: (rival: string) => unknown, close: () => void}} props */
function LevelDialog({ name, choices, first, start, close }) {
  const [value, onChange] = useState(first);
  const footer = h(Button, { class: "primary", onClick: () => start(value) }, t("form.start"));
  const select = h(Select, { label: t("review.play.against"), choices, value, onChange });
  const setting = h(
    Setting,
    { name: t("review.play.against"), help: t("review.play.help", { name }) },
    select,
  );
  return h(Dialog, { title: t("review.play"), footer, close }, setting);
}
