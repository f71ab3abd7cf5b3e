// The games with the real box whose score this browser keeps, and the secret of each.

import { t } from "../i18n.js";
import { post, request } from "../net/api.js";
import { readStored, writeStored } from "../storage.js";
import { askToConfirm } from "../ui/dialog.js";

/** @import { CreatedBox } from "#server/api" */

const MAX_LISTED = 200;

const known = () => readStored("boxes", /** @type {CreatedBox[]} */ ([]));

/** @param {string} id */
const others = (id) => known().filter((box) => box.id !== id);

/** @param {CreatedBox} box */
export function rememberBox(box) {
  writeStored("boxes", [...others(box.id), box]);
}

/** @param {string} id */
export function keeperToken(id) {
  return known().find((box) => box.id === id)?.owner;
}

export async function fetchBoxes() {
  const ids = known().map(({ id }) => id);
  return ids.length ? post("/app/box-summaries", { ids: ids.slice(-MAX_LISTED) }) : [];
}

/**
 * @param {string} id
 * @param {string | null} [token]
 * @returns {Promise<boolean>} whether the user went through with it
 */
export async function deleteBox(id, token = keeperToken(id)) {
  if (!(await askToConfirm(t("box.delete.title"), t("delete.text"), t("delete")))) return false;
  await request("DELETE", `/app/boxes/${id}`, token).catch((error) => {
    if (error.code !== "no_table") throw error;
  });
  writeStored("boxes", others(id));
  return true;
}
