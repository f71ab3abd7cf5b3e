// Loads a game's modules under Node, in English.

globalThis.navigator ??= { languages: ["en"] };
Object.defineProperty(globalThis.navigator, "languages", { value: ["en"] });

const STATIC = "../../../../src/tinkertable/web/static";

/** Give a game's `t`, and the exports of some of its modules as one object. */
export async function loadGame(game, ...paths) {
  const { translator } = await import(`${STATIC}/i18n.js`);
  const strings = await import(`${STATIC}/games/${game}/strings/en.js`);
  const modules = await Promise.all(paths.map((path) => import(`${STATIC}/games/${game}/${path}`)));
  return Object.assign({ t: translator(strings.default) }, ...modules);
}
