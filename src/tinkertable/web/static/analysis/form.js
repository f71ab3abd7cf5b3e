// The front page's way to the analysis board: a pasted position, a new one, or an earlier analysis.

import { PlayerCount } from "../box/form.js";
import { loadEnteredGame } from "../entry/game.js";
import { language, t } from "../i18n.js";
import { keptRecords } from "../replay/opened.js";
import { OptionEditor } from "../start/options.js";
import { usableOptions } from "../start/plan.js";
import { Button, useAction } from "../ui/controls.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { attempt } from "../ui/toasts.js";
import { urls } from "../urls.js";
import { h } from "../vendor/preact.js";
import { useState } from "../vendor/preact-hooks.js";
import { keepPosition, openAnalysis, refusePosition } from "./open.js";

/** @import { EnteredGame } from "../entry/types.js" */
/** @import { Options } from "../types.js" */

const MAX_RECENT = 5;

/** @param {string} name */
export async function openAnalysisForm(name) {
  openDialog(AnalysisForm, { game: await loadEnteredGame(name) });
}

/** @param {{game: EnteredGame, close: () => void}} props */
function AnalysisForm({ game, close }) {
  const [players, setPlayers] = useState(2);
  const [options, setOptions] = useState(() => usableOptions(game, {}));
  const [text, setText] = useState("");
  const keep = () => keepPosition(text).catch((error) => refusePosition(text, error));
  const open = () => attempt(async () => location.assign(await keep()), game.t);
  const [onSubmit] = useAction(open);
  const start = () => openAnalysis({ format: 2, game: game.name, players, options, events: [] });
  /** @param {Options} changes */
  const onChange = (changes) => setOptions((latest) => ({ ...latest, ...changes }));
  const field = h("input", {
    class: "field",
    dir: "ltr",
    autocomplete: "off",
    spellcheck: false,
    "aria-label": t("analysis.paste"),
    value: text,
    onInput: (event) => setText(event.currentTarget.value),
  });
  const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  const recent = keptRecords()
    .filter(({ record }) => record.game === game.name && record.tree)
    .slice(-MAX_RECENT)
    .reverse()
    .map(({ key }) =>
      h(Button, { class: "small", href: urls.analysis(`${key}`) }, dates.format(key)),
    );
  const [onClick, label] = text.trim() ? [open, t("analysis.open")] : [start, t("analysis.start")];
  const footer = h(Button, { class: "primary large", onClick }, label);
  return h(
    Dialog,
    { title: t("analysis"), class: "form box-form", footer, close },
    h("h3", null, t("analysis.paste")),
    h(
      "form",
      { class: "share-link", onSubmit },
      field,
      h("button", { class: "button" }, t("analysis.open")),
    ),
    recent.length > 0 && [
      h("h3", null, t("analysis.recent")),
      h("div", { class: "actions" }, recent),
    ],
    h("h3", null, t("analysis.new")),
    h(PlayerCount, { game, value: players, onChange: setPlayers }),
    h(OptionEditor, { game, options, players, onChange }),
  );
}
