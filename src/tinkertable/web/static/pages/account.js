// The player's name, devices and recovery code, and taking their data away.

import { loadStyle } from "../games.js";
import { t } from "../i18n.js";
import { get, post, request } from "../net/api.js";
import { changePlayer, loadPlayer, saveMyName } from "../net/player.js";
import { NoPlayer, Panel, PlayerPage, STYLE } from "../player/frame.js";
import { NameField } from "../start/name.js";
import { CopyField, loadLink, SharePanel } from "../table/share.js";
import { Button, Setting, useAction } from "../ui/controls.js";
import { askToConfirm, Dialog, openDialog } from "../ui/dialog.js";
import { downloadJson } from "../ui/download.js";
import { PushSetting } from "../ui/push-setting.js";
import { dateText, timeAgo } from "../ui/time.js";
import { toast } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useEffect, useState } from "../vendor/preact-hooks.js";

/** @import { Devices, ListedDevice, Player } from "#server/api" */

const REFRESH_MS = 5000;

/** @type {import("./types.js").PageLoader} */
export async function load() {
  const [player] = await Promise.all([loadPlayer(), loadStyle(STYLE)]);
  if (!player) return h(PlayerPage, { tab: "account" }, h(NoPlayer, null));
  const first = await get("/app/player/devices");
  return h(PlayerPage, { tab: "account" }, h(You, { player }), h(DeviceList, { player, first }));
}

/** Loading the app again drops all that it holds of the player. */
function leave() {
  saveMyName("");
  location.replace(location.pathname);
}

/** @param {{player: Player}} props */
function You({ player }) {
  const [value, onInput] = useState(player.name);
  const [onSubmit] = useAction(async () => {
    await changePlayer({ name: value.trim() });
    toast(t("name.saved"));
  });
  const download = async () => downloadJson("tinkertable.json", await get("/app/player/export"));
  const erase = async () => {
    if (!(await askToConfirm(t("erase.title"), t("erase.text"), t("delete")))) return;
    await request("DELETE", "/app/player").catch((error) => {
      if (error.code !== "no_player") throw error;
    });
    leave();
  };
  const field = h(NameField, { label: t("name.yours"), value, onInput });
  return h(
    Panel,
    { title: t("name.yours") },
    h(
      "form",
      { class: "share-link", onSubmit },
      field,
      h("button", { class: "button" }, t("name.save")),
    ),
    h(
      "div",
      null,
      h(PushSetting, null),
      action("export", h(Button, { icon: "download", onClick: download }, t("export.button"))),
      action("erase", h(Button, { icon: "trash", class: "danger", onClick: erase }, t("delete"))),
    ),
  );
}

/** @type {(key: string, button: any, note?: string) => any} */
const action = (key, button, note) =>
  h(Setting, { name: t(key), help: t(`${key}.help`), note }, button);

/** @param {{player: Player, first: Devices}} props */
function DeviceList({ player, first }) {
  const [{ devices, recovery_expires: expires }, setDevices] = useState(first);
  const refresh = async () => setDevices(await get("/app/player/devices"));
  useEffect(() => {
    // A device that has just been added appears by itself.
    const timer = setInterval(() => refresh().catch(() => {}), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  /** @param {ListedDevice} device */
  const row = ({ id, name, seen, alerts }) => {
    const [here, last] = [id === player.device, devices.length === 1 && !expires];
    const onClick = async () => {
      const text = t(last ? "signOut.last" : "signOut.text");
      if (!(await askToConfirm(t("signOut.title", { name }), text, t("signOut")))) return;
      await request("DELETE", `/app/player/devices/${id}`);
      return here ? leave() : refresh();
    };
    const help = [here ? t("devices.this") : timeAgo(seen), ...(alerts ? [t("push")] : [])].join(
      " · ",
    );
    return h(
      Setting,
      { key: id, name, help },
      h(Button, { class: "small", onClick }, t("signOut")),
    );
  };
  const recover = async () => {
    const go =
      !expires || (await askToConfirm(t("recovery"), t("recovery.replace"), t("recovery.make")));
    if (go) await showRecoveryCode().then(refresh);
  };
  const validity = expires ? t("recovery.until", { date: dateText(expires) }) : t("recovery.none");
  return h(
    Panel,
    { title: t("devices") },
    h(
      "div",
      null,
      devices.map(row),
      action(
        "devices.add",
        h(Button, { icon: "phone", class: "primary", onClick: showLink }, t("devices.link")),
      ),
      action(
        "recovery",
        h(Button, { icon: "key", onClick: recover }, t("recovery.make")),
        validity,
      ),
      action("signIn", h(Button, { href: urls.signIn() }, t("signIn.enter"))),
    ),
  );
}

async function showLink() {
  const { code } = await post("/app/player/codes", { kind: "link" });
  const children = [
    h(SharePanel, { text: t("devices.link.text"), link: await loadLink(urls.signIn(code)) }),
    h("p", { class: "typed-code" }, t("devices.link.code"), " ", h("code", { dir: "ltr" }, code)),
  ];
  openDialog(Dialog, { title: t("devices.add"), class: "narrow", children });
}

async function showRecoveryCode() {
  const { code } = await post("/app/player/codes", { kind: "recovery" });
  const children = h(
    "div",
    { class: "invitation" },
    h("p", null, t("recovery.text")),
    h("p", { class: "typed-code" }, h("code", { dir: "ltr" }, code)),
    h(CopyField, { text: code, label: t("recovery") }),
  );
  openDialog(Dialog, { title: t("recovery"), class: "narrow", children });
}
