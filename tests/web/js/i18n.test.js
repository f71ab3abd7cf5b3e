// Choosing the language, and putting texts, numbers and lists into it.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { importApp } from "./browser.js";

let loads = 0;

/** The module as a browser with these languages loads it. */
async function inLanguage(...languages) {
  navigator.languages = languages;
  loads += 1;
  const i18n = await importApp(`i18n.js?${loads}`);
  await i18n.loadOwnStrings();
  return i18n;
}

beforeEach(() => localStorage.clear());

test("the first language that the app has is chosen, and else English", async () => {
  assert.equal((await inLanguage("de", "it-CH", "en")).language, "it");
  assert.equal((await inLanguage("de", "constructor")).language, "en");
});

test("the user's choice overrules the browser's", async () => {
  localStorage.setItem("tinkertable.language", '"fa"');
  const { language, direction } = await inLanguage("it");
  assert.deepEqual([language, direction], ["fa", "rtl"]);
});

test("count chooses the plural form by the language's own rule", async () => {
  const strings = { parts: { one: "one", other: "many" } };
  const forms = ({ translator }) =>
    [0, 1, 2].map((count) => translator(strings)("parts", { count }));
  assert.deepEqual(forms(await inLanguage("en")), ["many", "one", "many"]);
  assert.deepEqual(forms(await inLanguage("fa")), ["one", "one", "many"]);
});

test("numbers are written in the language's digits", async () => {
  const { translator } = await inLanguage("fa");
  assert.equal(translator({ score: "{points}" })("score", { points: 18 }), "۱۸");
});

test("a parameter stays text", async () => {
  const { t } = await inLanguage("en");
  assert.equal(t("result.winner", { name: "{name} $&" }), "{name} $& wins");
});

test("a game's strings come before the app's", async () => {
  const translate = (await inLanguage("en")).translator({ hint: "Clue" });
  assert.deepEqual([translate("hint"), translate("undo")], ["Clue", "Undo"]);
});

test("a missing key is logged, and shown as itself", async (context) => {
  const logged = context.mock.method(console, "error", () => {});
  const { t } = await inLanguage("en");
  assert.deepEqual(
    [t.has("no.such"), t("no.such"), logged.mock.callCount()],
    [false, "no.such", 1],
  );
});

test("a name in the other direction cannot reorder its sentence", async () => {
  const [english, persian] = [await inLanguage("en"), await inLanguage("fa")];
  assert.equal(english.list(["Ada", "Bo", "علی"]), "Ada, Bo and \u2068علی\u2069");
  assert.equal(persian.isolated("علی"), "علی");
  assert.equal(persian.isolated("Ada و علی"), "\u2067Ada و علی\u2069");
});
