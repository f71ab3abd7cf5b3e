// A short lab report on a set. The server plays a slice of games for each request.

import { language, number } from "../../../i18n.js";
import { post } from "../../../net/api.js";
import { Button, Segments, Select, Setting } from "../../../ui/controls.js";
import { Dialog } from "../../../ui/dialog.js";
import { useStore } from "../../../ui/store.js";
import { attempt } from "../../../ui/toasts.js";
import { h } from "../../../vendor/preact.js";
import { useEffect, useState } from "../../../vendor/preact-hooks.js";
import { cardName } from "../text/describe.js";
import { WORKSHOP } from "./draft.js";

/** @import { LabProgress, Line, Measured, ShortReport } from "#server/api" */
/** @import { Card } from "#server/gizmos" */
/** @import { Game } from "../../../games.js" */
/** @import { Options } from "../../../types.js" */
/** @import { ComponentChildren } from "../../../vendor/preact.js" */
/** @import { Draft } from "./draft.js" */

const FORMATS = {
  share: new Intl.NumberFormat(language, { style: "percent" }),
  lift: new Intl.NumberFormat(language, { maximumFractionDigits: 1, signDisplay: "exceptZero" }),
  number: new Intl.NumberFormat(language, { maximumFractionDigits: 1 }),
};

/** @param {{draft: Draft, options: Options, cards: Card[], t: Game["t"], close: () => void}} props */
export function LabDialog({ draft, options, cards, t, close }) {
  const { chain } = useStore(draft);
  const [players, setPlayers] = useState(2);
  const [running, setRunning] = useState(false);
  const [progress, setProgress] = useState(/** @type {LabProgress | null} */ (null));

  useEffect(() => {
    let wanted = running;
    const body = { players, options: { ...options, chain, start: "even" } };
    attempt(async () => {
      while (wanted) {
        const answer = await post(`${WORKSHOP}/report`, body);
        if (wanted) setProgress(answer);
        if (answer.report) break;
      }
    }, t).then(() => wanted && setRunning(false));
    return () => {
      wanted = false;
    };
  }, [running]);

  /** @type {<T>(set: (value: T) => void) => (value: T) => void} */
  const afresh = (set) => (value) => {
    setRunning(false);
    setProgress(null);
    set(value);
  };
  const inventors = cards.filter((card) => !card.level).length;
  const seats = h(Segments, {
    label: t("people"),
    choices: [2, 3, 4]
      .filter((each) => each <= inventors)
      .map((value) => ({ value, label: number(value) })),
    value: players,
    onChange: afresh(setPlayers),
  });
  const chains = h(Select, {
    label: t("option.chain"),
    choices: ["endless", "once"].map((value) => ({ value, label: t(`option.chain.${value}`) })),
    value: chain,
    onChange: afresh((/** @type {string} */ chosen) => draft.change({ chain: chosen })),
  });
  const report = progress?.report;
  const toggle = { class: running ? "" : "primary", onClick: () => setRunning(!running) };
  const footer = !report && h(Button, toggle, t(running ? "lab.stop" : "lab.run"));
  const played = progress ? t("lab.progress", { ...progress }) : running && t("lab.starting");
  const bar = { value: progress?.done, max: progress?.total, "aria-label": t("lab.title") };
  return h(
    Dialog,
    { title: t("lab.title"), class: "form reading gz-lab", footer, close },
    h("p", { class: "soft" }, t("lab.help")),
    h(Setting, { name: t("people") }, seats),
    h(Setting, { name: t("option.chain") }, chains),
    played && h("p", { class: "gz-progress" }, !report && h("progress", bar), played),
    report && h(Report, { report, cards, t }),
  );
}

/** @param {{report: ShortReport, cards: Card[], t: Game["t"]}} props */
function Report({ report, cards, t }) {
  const names = new Map(cards.map((card) => [card.id, cardName(card)]));

  /** @type {(label: string, figure: Measured, kind: keyof FORMATS, remark?: string | null) => ComponentChildren} */
  const row = (label, figure, kind, remark) => {
    const [value, low, high] = [figure.value, figure.low, figure.high].map(FORMATS[kind].format);
    const head = h(
      "th",
      { scope: "row" },
      h("bdi", null, label),
      remark && h("small", null, remark),
    );
    const range = h("small", null, t("lab.range", { low, high }));
    return h("tr", null, head, h("td", null, h("b", null, value), range));
  };

  /** @type {(kind: keyof FORMATS) => (line: Line) => ComponentChildren} */
  const line =
    (kind) =>
    ({ id, figure }) =>
      row(names.get(id) ?? id, figure, kind);

  /** @type {(line: Line) => ComponentChildren} */
  const outlier = ({ id, figure, flag }) =>
    row(
      names.get(id) ?? id,
      figure,
      flag === "strong" || flag === "weak" ? "lift" : "share",
      t(`lab.flag.${flag}`),
    );

  const tables = {
    inventors: report.roles.map(({ id, figure, flag }) =>
      row(names.get(id) ?? id, figure, "share", flag && t(`lab.inventor.${flag}`)),
    ),
    outliers: report.outliers.map(outlier),
    strongest: report.strongest.map(line("lift")),
    least_paid: report.least_paid.map(line("share")),
    games: [
      row(t("lab.rounds"), report.rounds, "number"),
      row(t("lab.ending"), report.usual_ending, "share"),
      ...report.seats.map((figure, at) => row(t("lab.seat", { seat: at + 1 }), figure, "share")),
    ],
  };
  return Object.entries(tables).map(([key, rows]) => [
    h("h3", null, t(`lab.${key}`)),
    key === "strongest" && h("p", { class: "soft" }, t("lab.lift")),
    rows.length ? h("table", null, h("tbody", null, rows)) : h("p", null, t("lab.none")),
  ]);
}
