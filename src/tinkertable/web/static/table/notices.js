// What has happened at a table besides moves, in words.

import { t } from "../i18n.js";
import { namesOf } from "./names.js";

/** @import { Summary } from "#server/api" */

/** @param {Summary} table */
export function noticeTexts({ notices, seats }) {
  const names = namesOf(seats);
  const alone = seats.filter((seat) => seat.person).length === 1;
  return notices
    .filter(({ kind }) => t.has(`notice.${kind}`) && !(alone && kind === "joined"))
    .map(({ id, kind, seat, by, moves }) => {
      const name = names[seat ?? by ?? 0];
      const text = t(`notice.${kind}`, { name, by: by === null ? t("name.host") : names[by] });
      return { id, kind, seat, by, moves, text };
    });
}
