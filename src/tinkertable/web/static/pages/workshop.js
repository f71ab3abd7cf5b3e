// Designing a game's cards. The game's own folder has the pages.

import { loadGame, loadStyle } from "../games.js";
import { AppError } from "../net/errors.js";

/** @type {import("./types.js").PageLoader} */
export async function load([name, key], context) {
  const game = await loadGame(name);
  if (!game.workshop) throw new AppError("no_route");
  const [workshop] = await Promise.all([
    import(`${game.folder}/workshop/index.js`),
    loadStyle(`${game.folder}/styles/workshop.css`),
  ]);
  return workshop.load(game, key, context);
}
