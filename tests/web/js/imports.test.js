// The app's modules import one way. Biome's own rule cannot see the imports of JSDoc types.

import assert from "node:assert/strict";
import { posix } from "node:path";
import { test } from "node:test";
import { SOURCES } from "./sources.js";

function importsOf(path, sources) {
  const named = sources.get(path)?.matchAll(/(?:from |import\(?\s*)"(\.[^"]+)"/g) ?? [];
  return [...named].map(([, target]) => posix.join(posix.dirname(path), target));
}

function findCycles(sources) {
  const [done, cycles] = [new Set(), []];
  function visit(path, trail) {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path].join(" > "));
    else if (!done.has(path)) {
      for (const target of new Set(importsOf(path, sources))) visit(target, [...trail, path]);
      done.add(path);
    }
  }
  for (const path of sources.keys()) visit(path, []);
  return cycles;
}

test("a cycle is found through plain, lazy and type imports", () => {
  const sources = new Map([
    ["a.js", 'import { b } from "./ui/b.js";'],
    ["ui/b.js", 'const lazy = () => import("../c.js");'],
    ["c.js", '/** @import { A } from "./a.js" */'],
  ]);
  assert.deepEqual(findCycles(sources), ["a.js > ui/b.js > c.js > a.js"]);
});

test("no module imports itself, however indirectly", () => {
  assert.ok(importsOf("routes.js", SOURCES).includes("pages/table.js"));
  assert.deepEqual(findCycles(SOURCES), []);
});

test("only a game's own folder imports its modules", () => {
  const gameOf = (path) => path.match(/^games\/(\w+)\//)?.[1];
  const strays = [...SOURCES.keys()].filter((path) =>
    importsOf(path, SOURCES).some((target) => gameOf(target) && gameOf(target) !== gameOf(path)),
  );
  assert.deepEqual(strays, []);
});
