// The vendored Preact is the npm package that the lock file names, and whose types tsc reads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { STATIC } from "./browser.js";

const ROOT = new URL("../../../", import.meta.url);
const COPIES = {
  "preact.js": "dist/preact.mjs",
  "preact-hooks.js": "hooks/dist/hooks.mjs",
  LICENSE: "LICENSE",
};

function read(path, folder = ROOT) {
  return readFileSync(new URL(path, folder), "utf8").replaceAll("\r\n", "\n");
}

test("the installed Preact is the locked one", () => {
  const locked = JSON.parse(read("package-lock.json")).packages["node_modules/preact"];
  assert.equal(JSON.parse(read("node_modules/preact/package.json")).version, locked.version);
});

for (const [copy, original] of Object.entries(COPIES)) {
  test(`vendor/${copy} equals the package's ${original}`, () => {
    const expected = read(`node_modules/preact/${original}`)
      .replace('from"preact"', 'from"./preact.js"')
      .replace(/^\/\/# sourceMappingURL=.*/m, "");
    assert.ok(read(`vendor/${copy}`, STATIC).trim() === expected.trim(), "The two differ.");
  });
}
