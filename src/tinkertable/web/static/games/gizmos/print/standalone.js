// The page that `tinkertable cards print` writes. It has no server, so every import is static.

import { language, translator } from "../../../i18n.js";
import { h, render } from "../../../vendor/preact.js";
import en from "../strings/en.js";
import fa from "../strings/fa.js";
import it from "../strings/it.js";
import { Sheets } from "./sheets.js";

/** @param {import("./sheets.js").PrintJob} job */
export function show(job) {
  const t = translator({ fa, it }[language] ?? en);
  document.documentElement.lang = language;
  document.body.classList.add("gz-preview");
  const head = h(
    "header",
    { class: "panel", dir: "auto" },
    h("p", null, t("print.help"), " ", job.choices.backs && t("print.backs.help")),
    h("button", { class: "button primary", onClick: () => print() }, t("set.print")),
  );
  render([head, h(Sheets, { ...job, t })], document.body);
}
