// The dialog for language, theme, pace, sound and notifications.

import { LANGUAGES, language, t } from "../i18n.js";
import { readStored, writeStored } from "../storage.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";
import { askForNotifications, canNotify, wantsNotifications } from "./alerts.js";
import { Segments, Setting, Toggle } from "./controls.js";
import { Dialog, openDialog } from "./dialog.js";
import { PushSetting } from "./push-setting.js";
import { isMuted, setMuted } from "./sound.js";

/** @type {Record<string, number>} how long a bot's move waits to be shown, in milliseconds */
const PACES = { calm: 1100, lively: 450, instant: 0 };

export function botPause() {
  return PACES[readStored("pace", "lively")] ?? PACES.lively;
}

export function openSettings() {
  openDialog(SettingsDialog, {});
}

/** @param {{close: () => void}} props */
function SettingsDialog({ close }) {
  /** @param {string} detail */
  const applyTheme = (detail) => dispatchEvent(new CustomEvent("tinkertable-theme", { detail }));
  const themes = ["auto", "light", "dark"];
  return h(
    Dialog,
    { title: t("settings"), close },
    h(LanguageSetting, null),
    h(StoredChoice, { name: "theme", values: themes, fallback: "auto", apply: applyTheme }),
    h(StoredChoice, { name: "pace", values: Object.keys(PACES), fallback: "lively" }),
    h(SoundSetting, null),
    h(NotificationSetting, null),
    h(PushSetting, null),
  );
}

function LanguageSetting() {
  const label = t("settings.language");
  const choices = Object.entries(LANGUAGES).map(([lang, label]) => ({ value: lang, label, lang }));
  /** @param {string} chosen */
  const onChange = (chosen) => {
    writeStored("language", chosen);
    location.reload();
  };
  const control = h(Segments, { label, choices, value: language, onChange });
  return h(Setting, { name: label, help: t("settings.translated") }, control);
}

/** @param {{name: string, values: string[], fallback: string, apply?: (value: string) => void}} props */
function StoredChoice({ name, values, fallback, apply }) {
  const [value, setValue] = useState(readStored(name, fallback));
  const label = t(`settings.${name}`);
  const choices = values.map((each) => ({ value: each, label: t(`${name}.${each}`) }));
  /** @param {string} chosen */
  const onChange = (chosen) => {
    setValue(chosen);
    writeStored(name, chosen);
    apply?.(chosen);
  };
  return h(Setting, { name: label }, h(Segments, { label, choices, value, onChange }));
}

function SoundSetting() {
  const [checked, setChecked] = useState(!isMuted());
  const label = t("settings.sound");
  /** @param {boolean} on */
  const onChange = (on) => {
    setChecked(on);
    setMuted(!on);
  };
  return h(Setting, { name: label }, h(Toggle, { label, checked, onChange }));
}

function NotificationSetting() {
  const [checked, setChecked] = useState(wantsNotifications);
  const [label, disabled] = [t("settings.notify"), !canNotify()];
  /** @param {boolean} wanted */
  const onChange = async (wanted) => {
    setChecked(wanted);
    await askForNotifications(wanted);
    setChecked(wantsNotifications());
  };
  const help = t(disabled ? "settings.notify.unavailable" : "settings.notify.help");
  return h(Setting, { name: label, help }, h(Toggle, { label, checked, disabled, onChange }));
}
