// The dialog for language, lighting, pace, sound and notifications.

import { LANGUAGES, language, t } from "../i18n.js";
import { readStored, writeStored } from "../storage.js";
import { askForNotifications, canNotify, wantsNotifications } from "./alerts.js";
import { segments, setting, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { isMuted, setMuted } from "./sound.js";

/** @type {Record<string, number>} how long a bot's move waits to be shown, in milliseconds */
const PACES = { calm: 1100, lively: 450, instant: 0 };

export function botPause() {
  return PACES[readStored("pace", "lively")] ?? PACES.lively;
}

export function openSettings() {
  const paces = Object.keys(PACES).map((value) => ({ value, label: t(`pace.${value}`) }));
  const pace = segments(t("settings.pace"), paces, readStored("pace", "lively"), (chosen) =>
    writeStored("pace", chosen),
  );
  const languages = Object.entries(LANGUAGES).map(([lang, label]) => ({
    value: lang,
    label,
    lang,
  }));
  const themes = ["auto", "light", "dark"].map((value) => ({ value, label: t(`theme.${value}`) }));
  const speech = segments(t("settings.language"), languages, language, chooseLanguage);
  const lighting = segments(t("settings.theme"), themes, readStored("theme", "auto"), chooseTheme);
  const sounds = toggle(t("settings.sound"), !isMuted(), (on) => setMuted(!on));
  openDialog(t("settings"), [
    setting(t("settings.language"), t("settings.translated"), speech),
    setting(t("settings.theme"), null, lighting),
    setting(t("settings.pace"), null, pace),
    setting(t("settings.sound"), null, sounds),
    notificationSetting(),
  ]);
}

/** @param {string} chosen */
function chooseLanguage(chosen) {
  writeStored("language", chosen);
  location.reload();
}

/** @param {string} chosen */
function chooseTheme(chosen) {
  writeStored("theme", chosen);
  dispatchEvent(new CustomEvent("tinkertable-theme", { detail: chosen }));
}

function notificationSetting() {
  const control = toggle(t("settings.notify"), wantsNotifications(), async (wanted, input) => {
    await askForNotifications(wanted);
    input.checked = wantsNotifications();
  });
  control.disabled = !canNotify();
  const help = t(canNotify() ? "settings.notify.help" : "settings.notify.unavailable");
  return setting(t("settings.notify"), help, control);
}
