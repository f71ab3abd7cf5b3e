// The switch for alerts with the tab closed, which says why if they cannot work here.

import { t } from "../i18n.js";
import { loadPlayer, me } from "../net/player.js";
import { pushObstacle, setPush, wantsPush } from "../net/push.js";
import { h } from "../vendor/preact.js";
import { useEffect, useState } from "../vendor/preact-hooks.js";
import { Setting, Toggle } from "./controls.js";
import { attempt } from "./toasts.js";

export function PushSetting() {
  const [obstacle, setObstacle] = useState(/** @type {string | null} */ (null));
  const [checked, setChecked] = useState(wantsPush);
  async function refresh() {
    if (me.state.player === undefined) await loadPlayer();
    const found = await pushObstacle();
    setObstacle(found);
    setChecked(wantsPush() && !found);
  }
  useEffect(() => void attempt(refresh), []);
  /** @param {boolean} wanted */
  const onChange = async (wanted) => {
    setChecked(wanted);
    await attempt(() => setPush(wanted));
    await attempt(refresh);
  };
  const [label, disabled] = [t("push"), obstacle !== null];
  const words = { name: label, help: t("push.help"), note: obstacle && t(`push.${obstacle}`) };
  return h(Setting, words, h(Toggle, { label, checked, disabled, onChange }));
}
