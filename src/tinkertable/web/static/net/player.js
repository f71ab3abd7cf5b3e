// This browser's player. The server knows it by a cookie, which no script can read.

import { readStored, writeStored } from "../storage.js";
import { Store } from "../ui/store.js";
import { get, post } from "./api.js";
import { AppError } from "./errors.js";
import { pendingSecret, settleSecret } from "./secrets.js";
import { saveTokens, storedTokens } from "./tokens.js";

/** @import { Me, Player } from "#server/api" */

const BROWSERS = Object.entries({ Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/ });
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

/** `player` is undefined until the server has been asked. */
export const me = new Store({ player: /** @type {Player | null | undefined} */ (undefined) });

export function myName() {
  return readStored("name", "");
}

/** @param {string} name for the next seat */
export function saveMyName(name) {
  writeStored("name", name);
}

/** @param {Me} answer */
function remember({ player }) {
  if (player?.name) saveMyName(player.name);
  me.update({ player });
  return player;
}

export async function loadPlayer() {
  return remember(await get("/app/player"));
}

/** @param {{name?: string, on_ladder?: boolean}} changes */
export async function changePlayer(changes) {
  if (changes.name !== undefined) saveMyName(changes.name);
  return remember(await post("/app/player/changes", changes));
}

/** Makes the player if there is none. One who has no name takes the last that was typed. */
export async function ensurePlayer() {
  const [name, key] = [myName().trim(), pendingSecret("player")];
  const answer = await post("/app/player", { key, name, device: deviceName() }).catch((error) => {
    // A whole club behind one address can still play, as guests.
    if (error.code !== "too_many_requests") throw error;
    return { player: null };
  });
  settleSecret(key);
  const player = remember(answer);
  return player && name && !player.name ? changePlayer({ name }) : player;
}

/** @param {string} code */
export function findCodeOwner(code) {
  return post("/app/code-owners", { code, key: pendingSecret("sign in") });
}

/**
 * @param {string} code
 * @param {boolean} bring whether this browser's games go along
 */
export async function signIn(code, bring) {
  const key = pendingSecret("sign in");
  saveMyName("");
  remember(await post("/app/devices", { code, bring, key, device: deviceName() }));
  settleSecret(key);
}

/**
 * Hands a table's stored secrets to the player. They are then forgotten, so that a browser which
 * is signed out has nothing left.
 * @param {string} id
 */
export async function adoptTable(id) {
  const { tokens, owner } = storedTokens(id);
  const secrets = owner ? [...tokens, owner] : tokens;
  if (!secrets.length) return;
  if (!(me.state.player ?? (await loadPlayer()) ?? (await ensurePlayer()))) return;
  try {
    const adopted = (await post(`/app/player/tables/${id}`, { secrets })).secrets;
    const gone = secrets.filter((_, index) => adopted[index]);
    const kept = storedTokens(id).tokens.filter((token) => !gone.includes(token));
    const keptOwner = owner && gone.includes(owner) ? undefined : owner;
    if (gone.length) saveTokens(id, { tokens: kept, owner: keptOwner, adopted: true });
  } catch (error) {
    // Where cookies are refused or the database is busy, the tokens go on serving.
    if (!(error instanceof AppError) || error.code === "unreachable") throw error;
  }
}

function deviceName() {
  const agent = navigator.userAgent;
  const browser = BROWSERS.find(([, mark]) => mark.test(agent))?.[0] ?? "Safari";
  return [browser, ...SYSTEMS.filter((system) => agent.includes(system)).slice(0, 1)].join(", ");
}
