// Starts the app, and shows the screen that the address names.

import { el, fill, set } from "./dom.js";
import { direction, language, loadOwnStrings, t } from "./i18n.js";
import { get } from "./net/api.js";
import { AppError } from "./net/errors.js";
import { showError } from "./pages/error.js";
import { ROUTES } from "./routes.js";
import { writeStored } from "./storage.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
let visit = new AbortController();

/** A wrong key, from an old or a mischievous link, must not displace the right one. */
async function takeHostToken() {
  const key = location.hash.match(/^#host=([\w-]+)$/)?.[1];
  if (!key) return;
  const { host } = await get("/app/server", key);
  if (host) writeStored("host", key);
  if (location.hash.endsWith(key)) history.replaceState(null, "", location.pathname);
}

async function navigate() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // Each screen gets a root of its own, so that a slow one cannot draw over its successor.
  const root = el("div", null, el("main", { class: "loading" }, el("p", null, t("loading"))));
  fill(page, root);
  scrollTo(0, 0);
  try {
    await takeHostToken();
    const route = ROUTES.find(([pattern]) => pattern.test(location.hash));
    if (!route) throw new AppError("no_route");
    const parts = location.hash.match(route[0])?.slice(1) ?? [];
    const { show } = await route[1]().catch(() => Promise.reject(new AppError("unreachable")));
    if (!signal.aborted) await show(root, parts, signal);
  } catch (error) {
    if (!signal.aborted) showError(root, error);
  }
}

set(document.documentElement, { lang: language, dir: direction });
await loadOwnStrings();
addEventListener("hashchange", navigate);
navigate();
