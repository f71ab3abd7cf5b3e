// Every address that the app writes leads to its page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp } from "./browser.js";

const { findRoute } = await importApp("routes.js");
const { urls } = await importApp("urls.js");

const CASES = [
  ["", "front", []],
  [urls.front, "front", []],
  [urls.table("a-1"), "table", ["a-1"]],
  [urls.join("a", "in_v"), "join", ["a", "in_v", undefined]],
  [urls.seat("a", "inv", 2), "join", ["a", "inv", "2"]],
  [urls.replay("a"), "replay", ["a", undefined]],
  ["#/record", "replay", [undefined, undefined]],
  [urls.record("17"), "replay", [undefined, "17"]],
  [urls.review("a"), "review", ["a", undefined]],
  ["#/record/review", "review", [undefined, undefined]],
  [urls.recordReview("17"), "review", [undefined, "17"]],
  [urls.box("a1"), "box", ["a1"]],
  [urls.analysis("17"), "analysis", ["17", undefined]],
  [urls.analysis("17", 0), "analysis", ["17", "0"]],
  [urls.position("gizmos; parts=1,2/?"), "position", ["gizmos;parts=1,2/?"]],
  [urls.learn("gizmos"), "tutorial", ["gizmos"]],
];

for (const [url, page, parts] of CASES) {
  test(`"${url}" is the ${page} page`, async () => {
    const route = findRoute(url);
    assert.deepEqual(route.parts, parts);
    assert.equal(await route.importPage(), await importApp(`pages/${page}.js`));
  });
}

test("an address that is cut short or holds a path is no route", () => {
  for (const url of ["#/t/", "#/t/a/join/", "#/learn/../net", "#/nowhere"]) {
    assert.throws(() => findRoute(url), { code: "no_route" });
  }
});
