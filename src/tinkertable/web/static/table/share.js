// A link to hand to another device: its QR code, a way to copy it, and opening the home network.

import { t } from "../i18n.js";
import { get, post } from "../net/api.js";
import { hostToken } from "../net/tokens.js";
import { Button, Select } from "../ui/controls.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { useKeepFocus } from "../ui/focus.js";
import { Icon } from "../ui/icons.js";
import { attempt, toast } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { useRef, useState } from "../vendor/preact-hooks.js";

/** @import { ServerInfo } from "#server/api" */

/** @typedef {Awaited<ReturnType<typeof loadLink>>} Link */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * A link has no origin and no QR code while only this computer can reach the server.
 * @param {string} fragment one of the app's addresses
 * @param {ServerInfo} [known]
 * @param {string} [chosen] one of the server's origins
 */
export async function loadLink(fragment, known, chosen) {
  /** @type {ServerInfo} */
  const server = known ?? (await get("/app/server", hostToken()));
  const own = LOOPBACK.test(location.hostname) ? [] : [location.origin];
  const origins = [...new Set([...server.addresses, ...own])];
  const origin = chosen ?? origins.at(0);
  const url = `${origin ?? location.origin}/${fragment}`;
  const qr = origin && (await post("/app/qr", { text: url }));
  return { fragment, server, origins, origin, url, qr };
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} fragment
 */
export async function openLink(title, text, fragment) {
  const children = h(SharePanel, { text, link: await loadLink(fragment) });
  openDialog(Dialog, { title, class: "narrow", children });
}

/** @param {{text: string, link: Link}} props */
export function SharePanel({ text, link }) {
  const [{ fragment, server, origins, origin, url, qr }, setLink] = useState(link);
  /** @param {boolean} open */
  const setNetwork = async (open) =>
    setLink(await loadLink(fragment, await post("/app/network", { open }, hostToken())));
  /** @param {string} chosen */
  const onChange = (chosen) =>
    attempt(async () => setLink(await loadLink(fragment, server, chosen)));
  const choices = origins.map((value) => ({ value, label: new URL(value).host }));
  const addresses = h(Select, { label: t("share.address"), choices, value: origin, onChange });
  const allow = h(
    Button,
    { class: "primary", onClick: () => setNetwork(true) },
    t("network.allow"),
  );
  const shut = h(Button, { class: "small", onClick: () => setNetwork(false) }, t("network.close"));
  const closed = [
    h(Icon, { name: "wifi" }),
    h("p", null, t(server.host ? "network.closed" : "network.hostOnly")),
    server.host && allow,
  ];
  const panel = h(
    "div",
    { ref: useKeepFocus(), class: "share" },
    qr ? h(QrCode, qr) : h("div", { class: "share-closed" }, closed),
    !qr && h("p", { class: "soft small" }, t("share.local")),
    h(CopyField, { text: url, label: t("share.link"), isLink: true }),
    origins.length > 1 &&
      h("div", { class: "share-more" }, h("span", null, t("share.address.help")), addresses),
    server.network === "open" &&
      h("div", { class: "share-more" }, h("span", null, t("network.opened")), server.host && shut),
  );
  return h("div", { class: "invitation" }, h("p", null, text), panel);
}

/** @param {{size: number, path: string}} props */
function QrCode({ size, path }) {
  const image = { class: "qr", role: "img", "aria-label": t("share.qr") };
  return h("svg", { ...image, viewBox: `0 0 ${size} ${size}` }, h("path", { d: path }));
}

/** @param {{text: string, label: string, isLink?: boolean}} props */
export function CopyField({ text, label, isLink }) {
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  const select = () => ref.current?.select();
  async function copy() {
    select();
    let done = true;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Over plain HTTP there is no clipboard object, and the old command still works.
      done = document.execCommand("copy");
    }
    toast(t(`${isLink ? "share" : "text"}.${done ? "copied" : "copyByHand"}`));
  }
  // Dismissing the system's sheet counts as a failure.
  const send = () => navigator.share({ url: text }).catch(() => {});
  const field = { class: "field", readOnly: true, dir: "ltr", "aria-label": label };
  return h(
    "div",
    { class: "share-link" },
    h("input", { ...field, ref, value: text, onFocus: select }),
    h(Button, { icon: "copy", onClick: copy }, t("share.copy")),
    isLink &&
      "share" in navigator &&
      h(Button, { icon: "open", class: "square", onClick: send }, t("share.send")),
  );
}
