// Loads a game's folder of the app, each part when it is first needed.

import { loadStrings, translator } from "./i18n.js";
import { catalogue } from "./net/api.js";
import { explainCompiling } from "./net/compiling.js";
import { AppError } from "./net/errors.js";
import { sound } from "./ui/sound.js";
import { announce } from "./ui/toasts.js";
import { h } from "./vendor/preact.js";

/** @import { GameInfo } from "#server/api" */
/** @import { GameModule, Host } from "./types.js" */

/** @typedef {GameInfo & {t: ReturnType<typeof translator>, title: string, folder: string}} Listing */
/** @typedef {Listing & {module: GameModule}} Game */

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * A game's words, without its board.
 * @param {string} name
 * @returns {Promise<Listing>}
 */
export async function loadListing(name) {
  const info = (await catalogue()).games.find((game) => game.name === name);
  if (!info) throw new AppError("unknown_game", { value: name });
  const folder = `/static/games/${name}`;
  const translate = translator(await loadStrings(`${folder}/strings`));
  return { ...info, t: translate, title: translate("title"), folder };
}

/**
 * @param {string} name
 * @returns {Promise<Game>}
 */
export async function loadGame(name) {
  const listing = await loadListing(name);
  const [module] = await Promise.all([
    import(`${listing.folder}/index.js`),
    loadStyle(`${listing.folder}/style.css`),
  ]);
  return { ...listing, module };
}

/**
 * Says why a request is slow, if the server is still compiling what it needs.
 * @template T
 * @param {GameInfo} game
 * @param {Promise<T>} request
 * @param {boolean} [thinking] whether it needs the coach
 */
export function withCompileNotice(game, request, thinking = false) {
  return request.finally(explainCompiling(game.name, thinking));
}

/**
 * @param {Listing} game
 * @param {Host["play"]} [play]
 * @returns {Host}
 */
export function hostFor(game, play = async () => false) {
  return {
    play,
    t: game.t,
    announce,
    sound,
    get reducedMotion() {
      return reducedMotion.matches;
    },
  };
}

/** @param {{game: Listing, class: string}} props */
export function Cover({ game, ...attributes }) {
  return h("img", { ...attributes, src: `${game.folder}/cover.svg`, alt: "" });
}

/**
 * What to know before choosing a game, if its strings have anything.
 * @param {{game: Listing}} props
 */
export function Caveat({ game }) {
  return game.t.has("caveat") && h("small", { class: "caveat soft" }, game.t("caveat"));
}

/** @param {string} href */
export async function loadStyle(href) {
  if (document.querySelector(`link[href="${href}"]`)) return;
  await new Promise((onload) => {
    const link = { rel: "stylesheet", href, onload, onerror: onload };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}
