// A link to hand to another device: its QR code, a way to copy it, and opening the home network.

import { el, fill, svg } from "../dom.js";
import { t } from "../i18n.js";
import { get, post } from "../net/api.js";
import { hostToken } from "../net/tokens.js";
import { button, keepingFocus, select } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { attempt, toast } from "../ui/toasts.js";

/** @import { ServerInfo } from "../net/types.js" */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {string} fragment one of the app's addresses */
export async function sharePanel(fragment) {
  const panel = el("div", { class: "share" });

  /**
   * @param {ServerInfo} server
   * @param {string} [chosen]
   */
  async function draw(server, chosen) {
    const own = LOOPBACK.test(location.hostname) ? [] : [location.origin];
    const origins = [...new Set([...server.addresses, ...own])];
    const origin = chosen ?? origins[0];
    const link = `${origin ?? location.origin}/${fragment}`;
    const others = origins.map((value) => ({ value, label: new URL(value).host }));
    const another = (/** @type {string} */ value) => attempt(() => draw(server, value));
    const content = [
      origin ? await qrCode(link) : closedNetwork(server, () => setNetwork(true)),
      !origin && el("p", { class: "soft small" }, t("share.local")),
      linkField(link),
      others.length > 1 &&
        el(
          "div",
          { class: "share-more" },
          el("span", null, t("share.address.help")),
          select(t("share.address"), others, origin, another),
        ),
      server.network === "open" &&
        el(
          "div",
          { class: "share-more" },
          el("span", null, t("network.opened")),
          server.host && button(t("network.close"), () => setNetwork(false), { look: "small" }),
        ),
    ];
    keepingFocus(panel, () => fill(panel, content));
  }

  /** @param {boolean} open */
  async function setNetwork(open) {
    await draw(await post("/app/network", { open }, hostToken()));
  }

  await draw(await get("/app/server", hostToken()));
  return panel;
}

/**
 * @param {ServerInfo} server
 * @param {() => unknown} allow
 */
function closedNetwork({ host }, allow) {
  return el(
    "div",
    { class: "share-closed" },
    icon("wifi"),
    el("p", null, t(host ? "network.closed" : "network.hostOnly")),
    host && button(t("network.allow"), allow, { look: "primary" }),
  );
}

/** @param {string} text */
async function qrCode(text) {
  const { size, path } = await post("/app/qr", { text });
  const viewBox = `0 0 ${size} ${size}`;
  const look = { class: "qr", viewBox, role: "img", "aria-label": t("share.qr") };
  return svg("svg", look, svg("path", { d: path }));
}

/** @param {string} url */
function linkField(url) {
  const field = el("input", {
    class: "field",
    value: url,
    readonly: true,
    dir: "ltr",
    "aria-label": t("share.link"),
    "data-focus": "link",
    onfocus: () => field.select(),
  });
  // Dismissing the system's sheet counts as a failure.
  const send = () => navigator.share({ url }).catch(() => {});
  return el(
    "div",
    { class: "share-link" },
    field,
    button(t("share.copy"), () => copy(field), { icon: "copy" }),
    "share" in navigator && button(t("share.send"), send, { icon: "open", look: "square" }),
  );
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  let done = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Over plain HTTP there is no clipboard object, and the old command still works.
    done = document.execCommand("copy");
  }
  toast(t(done ? "share.copied" : "share.copyByHand"));
}
