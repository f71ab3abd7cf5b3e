// The workshop's two pages: the sets that are kept, and one of them being edited.

import { get } from "../../../net/api.js";
import { toast } from "../../../ui/toasts.js";
import { urls } from "../../../urls.js";
import { h } from "../../../vendor/preact.js";
import { Draft, WORKSHOP } from "./draft.js";
import { SetPage } from "./set-page.js";
import { findSet, listSets } from "./shelf.js";
import { ShelfPage } from "./shelf-page.js";

/**
 * @param {import("../../../games.js").Game} game
 * @param {string | undefined} key
 * @param {import("../../../pages/types.js").PageContext} context
 */
export async function load(game, key, { signal }) {
  const { t, name } = game;
  const kept = key && (await findSet(key));
  if (key && !kept) toast(t("workshop.missing"), "error");
  if (!kept) return h(ShelfPage, { game, first: await listSets() });
  /** @param {string} forked */
  const onFork = (forked) => {
    if (!signal.aborted) history.replaceState(null, "", urls.workshop(name, forked));
    toast(t("workshop.forked"));
  };
  const draft = new Draft(kept, onFork, signal);
  const [{ examples }] = await Promise.all([get(`${WORKSHOP}/examples`), draft.check()]);
  return h(SetPage, { game, draft, examples });
}
