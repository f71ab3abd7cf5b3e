// All of one player's cards in words, in a sheet over the table.

import { number } from "../../../i18n.js";
import { Dialog } from "../../../ui/dialog.js";
import { h } from "../../../vendor/preact.js";
import { sortCards } from "../model/players.js";
import { CardRow } from "../pieces/card.js";
import { cardRemark } from "../text/describe.js";
import { StoreSummary } from "./store.js";

/** @import { SeatProps } from "../types.js" */

/** @param {SeatProps & {close: () => void}} props */
export function CardSheet({ scene, seat, close }) {
  const { frame, t } = scene;
  const { cards } = frame.components;
  const player = frame.position.players[seat];
  /** @param {string[]} ids */
  const list = (ids) => {
    const rows = sortCards(ids, cards).map((id) =>
      h(CardRow, { key: id, card: cards[id], remark: cardRemark(id, player, t), t }),
    );
    return h("ul", null, rows);
  };
  const sections = /** @type {const} */ (["hand", "machine"])
    .filter((area) => player[area].length > 0)
    .map((area) => [
      h("h3", null, t(`area.${area}`), " ", h("small", null, number(player[area].length))),
      list(player[area]),
    ]);
  return h(
    Dialog,
    { title: frame.names[seat], class: "gizmos gz-player-cards reading", close },
    h(StoreSummary, { scene, seat }),
    list([player.inventor]),
    sections,
  );
}
