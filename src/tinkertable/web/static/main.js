// Starts the app, and shows the page that the address names.

import { direction, language, loadOwnStrings, t } from "./i18n.js";
import { get } from "./net/api.js";
import { AppError } from "./net/errors.js";
import { ErrorPage } from "./pages/error.js";
import { findRoute } from "./routes.js";
import { writeStored } from "./storage.js";
import { closeDialogs, OpenDialogs } from "./ui/dialog.js";
import { Messages } from "./ui/toasts.js";
import { createPortal, h, render } from "./vendor/preact.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
let current = new AbortController();

/** A wrong token, from an old or a mischievous link, must not displace the right one. */
async function takeHostToken() {
  const token = location.hash.match(/^#host=([\w-]+)$/)?.[1];
  if (!token) return;
  const { host } = await get("/app/server", token);
  if (host) writeStored("host", token);
  if (location.hash.endsWith(token)) history.replaceState(null, "", location.pathname);
}

/** @param {import("./vendor/preact.js").VNode<any>} page */
function show(page) {
  render([page, h(OpenDialogs, null), createPortal(h(Messages, null), document.body)], root);
}

function leavePage() {
  current.abort();
  closeDialogs();
}

async function navigate() {
  leavePage();
  current = new AbortController();
  const { signal } = current;
  /** @param {unknown} error */
  const fail = (error) => {
    if (signal.aborted) return;
    leavePage();
    if (!(error instanceof AppError)) reportError(error);
    show(h(ErrorPage, { error }));
  };
  show(h("main", { class: "loading" }, h("p", null, t("loading"))));
  scrollTo(0, 0);
  try {
    await takeHostToken();
    const { importPage, parts } = findRoute(location.hash);
    const { load } = await importPage().catch(() => Promise.reject(new AppError("unreachable")));
    const page = !signal.aborted && (await load(parts, { signal, fail }));
    // A slow page must not draw over its successor.
    if (page && !signal.aborted) show(page);
  } catch (error) {
    fail(error);
  }
}

Object.assign(document.documentElement, { lang: language, dir: direction });
loadOwnStrings().then(() => {
  if (root.hidden) return; // by old-browser.js
  addEventListener("hashchange", navigate);
  navigate();
});
