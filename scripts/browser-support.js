// Checks the app's styles and scripts against MDN's data on what the oldest browsers support.
//
//     node scripts/browser-support.js [FOLDER]

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { lacking, OLDEST } from "./browser-support/data.js";
import { scriptFeatures, syntaxError } from "./browser-support/scripts.js";
import { styleFeatures } from "./browser-support/styles.js";

const STATIC = fileURLToPath(new URL("../src/tinkertable/web/static", import.meta.url));

/** What may be used although a browser lacks it or part of it, each with all that is under it. */
const OPTIONAL = [
  // The app asks before it uses these.
  "api.Navigator.share",
  "api.Notification",
  // Without these it only looks or sounds plainer.
  "api.AudioParam",
  "css.at-rules.page",
  "css.properties.accent-color",
  "css.properties.cursor",
  "css.properties.forced-color-adjust",
  "css.properties.paint-order", // Older Chromes apply it to SVG alone, which is where it is used.
  "css.properties.scrollbar-color",
  "css.properties.scrollbar-width",
  "css.properties.size", // of a printed page, which the print dialog can also choose
  // These spare a scroll or a key press.
  "api.HTMLElement.focus.options_preventScroll_parameter",
  "api.KeyboardEvent.code",
  "api.KeyboardEvent.repeat",
  "css.properties.overscroll-behavior",
  "html.elements.datalist",
  "html.global_attributes.autocapitalize",
];

const folder = process.argv[2] ?? STATIC;
const files = readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
const [styles, scripts] = [".css", ".js"].map((end) => files.filter((file) => file.endsWith(end)));
const read = (file) => readFileSync(file, "utf8");

const problems = new Set();
const report = (file, line, text) => problems.add(`${relative(folder, file)}:${line}: ${text}`);

for (const file of scripts) {
  const error = syntaxError(file, read(file));
  if (error) report(file, error.loc.line, `syntax that is too new: ${error.message}`);
}
const uses = [...styles.flatMap((file) => styleFeatures(file, read(file))), ...scriptFeatures(scripts)];
for (const { file, line, feature, prefixes } of uses) {
  if (OPTIONAL.some((name) => `${feature}.`.startsWith(`${name}.`))) continue;
const browsers = lacking(feature, prefixes);
  if (browsers.length) report(file, line, `${feature} is not in ${browsers.join(", ")}`);
}

for (const problem of problems) console.error(problem);
const oldest = Object.entries(OLDEST).map((pair) => pair.join(" "));
console.log(`${styles.length + scripts.length} files, ${problems.size} problems for ${oldest.join(", ")}.`);
process.exitCode = problems.size ? 1 : 0;
