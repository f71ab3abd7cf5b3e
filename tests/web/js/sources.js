// The text of the app's modules.

import { readdirSync, readFileSync } from "node:fs";
import { STATIC } from "./browser.js";

/** Each module's source by its path in `static/`, vendored ones aside. */
export const SOURCES = new Map(
  readdirSync(STATIC, { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".js") && !path.startsWith("vendor/"))
    .map((path) => [path, readFileSync(new URL(path, STATIC), "utf8")]),
);
