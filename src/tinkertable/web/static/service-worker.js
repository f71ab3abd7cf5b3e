// Shows the server's alerts while no tab is open. It caches nothing, and sees no request.

const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, lang, table } = event.data.json();
  // A table's latest alert takes the place of its last.
  const options = { body, lang, tag: table, renotify: true, icon: "/static/art/icon-192.png" };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.tag));
});

/** @param {string} id */
async function openTable(id) {
  const url = `${location.origin}/#/t/${id}`;
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((/** @type {{url: string}} */ tab) => tab.url === url);
  await (open ? open.focus() : worker.clients.openWindow(url));
}
