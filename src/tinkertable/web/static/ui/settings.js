// The dialog for language, theme, pace, sound and notifications.

import { LANGUAGES, language, t } from "../i18n.js";
import { readStored, writeStored } from "../storage.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";
import { askForNotifications, canNotify, wantsNotifications } from "./alerts.js";
import { Segments, Setting, Toggle } from "./controls.js";
import { Dialog, openDialog } from "./dialog.js";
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
  const languages = Object.entries(LANGUAGES).map(([lang, label]) => ({
    value: lang,
    label,
    lang,
  }));
  const paces = Object.keys(PACES).map((value) => ({ value, label: t(`pace.${value}`) }));
  const themes = ["auto", "light", "dark"].map((value) => ({ value, label: t(`theme.${value}`) }));
  const [help, reload] = [t("settings.translated"), () => location.reload()];
  /** @param {string} detail */
  const applyTheme = (detail) => dispatchEvent(new CustomEvent("tinkertable-theme", { detail }));
  return h(
    Dialog,
    { title: t("settings"), close },
    h(StoredChoice, { name: "language", choices: languages, first: language, help, apply: reload }),
    h(StoredChoice, {
      name: "theme",
      choices: themes,
      first: readStored("theme", "auto"),
      apply: applyTheme,
    }),
    h(StoredChoice, { name: "pace", choices: paces, first: readStored("pace", "lively") }),
    h(SoundSetting, null),
    h(NotificationSetting, null),
  );
}

/** @param {{name: string, choices: {value: string, label: string}[], first: string, help?: string, apply?: (value: string) => void}} props */
function StoredChoice({ name, choices, first, help, apply }) {
  const [value, setValue] = useState(first);
  const label = t(`settings.${name}`);
  /** @param {string} chosen */
  const onChange = (chosen) => {
    setValue(chosen);
    writeStored(name, chosen);
    apply?.(chosen);
  };
  return h(Setting, { name: label, help }, h(Segments, { label, choices, value, onChange }));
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
