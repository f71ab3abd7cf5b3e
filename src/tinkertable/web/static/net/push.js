// Alerts with the tab closed. Nothing here calls a push service until the reader asks for them.

import { language } from "../i18n.js";
import { readStored, writeStored } from "../storage.js";
import { catalogue, get, post, request } from "./api.js";
import { AppError } from "./errors.js";
import { ensurePlayer, me } from "./player.js";

let renewed = false;

/** @returns {Promise<"insecure" | "install" | "unsupported" | "denied" | "server" | null>} */
export async function pushObstacle() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "serviceWorker" in navigator)) {
    // Only Safari has `standalone`, and on a phone it keeps push for apps on the Home Screen.
    const phone = "standalone" in navigator && navigator.maxTouchPoints > 0;
    return phone ? "install" : "unsupported";
  }
  if (Notification.permission === "denied") return "denied";
  return (await catalogue()).push ? null : "server";
}

/** The wish is kept with the device's id, so that it never passes to another player. */
export function wantsPush() {
  const device = me.state.player?.device;
  return Boolean(device) && readStored("push", "") === device;
}

/** @param {boolean} wanted */
export async function setPush(wanted) {
  if (!wanted) {
    await request("DELETE", "/app/player/push");
    writeStored("push", null);
    await (await (await findWorker())?.pushManager.getSubscription())?.unsubscribe();
  } else if ((await Notification.requestPermission()) === "granted") {
    await ensurePlayer();
    await subscribe();
    writeStored("push", me.state.player?.device);
  }
}

/** A browser may change its subscription unasked, and the reader their language. */
export async function renewPush() {
  if (renewed || !wantsPush() || (await pushObstacle())) return;
  renewed = true;
  if (Notification.permission === "granted") await subscribe();
}

/** @param {string} table whose alerts have been heeded */
export async function dismissAlerts(table) {
  const shown = wantsPush() && (await (await findWorker())?.getNotifications({ tag: table }));
  for (const notification of shown || []) notification.close();
}

function findWorker() {
  return navigator.serviceWorker.getRegistration();
}

async function subscribe() {
  const { key } = await get("/app/player/push");
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that was made for another server at this address would refuse this server's key.
  if (readStored("pushKey", key) !== key)
    await (await pushManager.getSubscription())?.unsubscribe();
  writeStored("pushKey", key);
  const subscription = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: key })
    .catch(() => Promise.reject(new AppError("push_failed")));
  const { endpoint, keys } = subscription.toJSON();
  await post("/app/player/push", { endpoint, ...keys, language });
}
