// The oldest browsers that the app supports, and what MDN's compatibility data says of them.

import { createRequire } from "node:module";

export const DATA = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const OLDEST = {
  safari_ios: "16.4",
  safari: "16.4",
  firefox: "121",
  firefox_android: "121",
  chrome: "111",
  chrome_android: "111",
};

/** Gives the data's entry for a name such as "css.properties.gap", if it has one. */
export function entryOf(feature) {
  const step = (entry, key) => (entry && Object.hasOwn(entry, key) ? entry[key] : undefined);
  return feature.split(".").reduce(step, DATA)?.__compat;
}

/** Names the oldest browsers that lack a feature. `prefixes` are those that it is also given with. */
export function lacking(feature, prefixes = []) {
  const { support } = entryOf(feature);
  const holds = (statement, version) =>
    !statement.flags &&
    !statement.partial_implementation &&
    !statement.alternative_name &&
    (!statement.prefix || prefixes.includes(statement.prefix)) &&
    reached(version, statement.version_added) &&
    !reached(version, statement.version_removed);
  return Object.entries(OLDEST)
    .filter(([name, version]) => ![support[name]].flat().some((each) => holds(each, version)))
    .map((pair) => pair.join(" "));
}

/** A release is such as "16.4", "≤37" or "preview", or is missing. */
function reached(version, release) {
  if (!/\d/.test(release)) return false;
  return version.localeCompare(release.replace("≤", ""), "en", { numeric: true }) >= 0;
}
