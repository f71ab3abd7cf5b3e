// The rules in the reader's language.

import { h } from "../../vendor/preact.js";
import { RulesPage } from "./pages/rules.js";

/** @import { Rules } from "../../types.js" */

/** @type {(...given: Parameters<Rules>) => Promise<Awaited<ReturnType<Rules>>>} */
export default async (t, language, options) => {
  const text = (await import(`./strings/rules/${language}.js`)).default;
  return h(RulesPage, { text, options, t });
};
