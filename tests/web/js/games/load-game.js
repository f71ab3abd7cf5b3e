// Loads a game's modules under Node, in English.

import { importApp } from "../browser.js";

/** Gives a game's `t`, and the exports of some of its modules, as one object. */
export async function loadGame(game, ...paths) {
  const { translator } = await importApp("i18n.js");
  const strings = await importApp(`games/${game}/strings/en.js`);
  const modules = await Promise.all(paths.map((path) => importApp(`games/${game}/${path}`)));
  return Object.assign({ t: translator(strings.default) }, ...modules);
}
