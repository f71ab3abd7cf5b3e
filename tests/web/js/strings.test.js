// No text is missing in any language, in the app or in a game's folder.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importApp } from "./browser.js";
import { SOURCES } from "./sources.js";

const { LANGUAGES } = await importApp("i18n.js");
const FOLDERS = [...SOURCES.keys()].flatMap(
  (path) => path.match(/^(.*)strings\/en\.js$/)?.[1] ?? [],
);

async function strings(folder, language) {
  return (await importApp(`${folder}strings/${language}.js`)).default;
}

function textOf(forms) {
  return typeof forms === "string" ? forms : Object.values(forms).join("\n");
}

function parameters(forms) {
  return [...textOf(forms).matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
}

test("the app and every game have strings", () => {
  const games = [...SOURCES.keys()].flatMap(
    (path) => path.match(/^(games\/\w+\/)index\.js$/)?.[1] ?? [],
  );
  assert.ok(games.length > 0);
  assert.deepEqual([...FOLDERS].sort(), ["", ...games].sort());
});

for (const folder of FOLDERS) {
  const [owner, english] = [folder || "the app", await strings(folder, "en")];

  for (const language of Object.keys(LANGUAGES).filter((each) => each !== "en")) {
    test(`${owner}: ${language} has the keys and parameters of English`, async () => {
      const other = await strings(folder, language);
      assert.deepEqual(new Set(Object.keys(other)), new Set(Object.keys(english)));
      const unknown = Object.keys(english).filter((key) =>
        parameters(other[key]).some(
          (name) => !["count", ...parameters(english[key])].includes(name),
        ),
      );
      assert.deepEqual(unknown, []);
    });
  }

  test(`${owner}: Persian is not left in English`, async () => {
    const persian = await strings(folder, "fa");
    const wordy = Object.keys(english).filter((key) =>
      /(?<![{\w])[a-z]+ [a-z]+/.test(textOf(english[key])),
    );
    assert.ok(wordy.length > 0);
    assert.deepEqual(
      wordy.filter((key) => !/[آ-ی]/.test(textOf(persian[key]))),
      [],
    );
  });

  test(`${owner}: every key that the code names exists`, async () => {
    const known = { ...(await strings("", "en")), ...english };
    const named = [...SOURCES]
      .filter(([path]) => (folder ? path.startsWith(folder) : !path.startsWith("games/")))
      .flatMap(([, source]) => [...source.matchAll(/(?<!game\.)\bt\("([\w.]+)"/g)])
      .map(([, key]) => key);
    assert.ok(new Set(named).size > 10);
    assert.deepEqual(
      named.filter((key) => !(key in known)),
      [],
    );
  });
}
