import fs from "node:fs";
import path from "node:path";
import { listFiles } from "./folders.js";

const HOME = path.resolve(import.meta.dirname, "../fixtures/home-1");

/** Writes into the page's home those files of the fixture whose names start with one of `prefixes`. */
export function openFixture(page, ...prefixes) {
  const files = listFiles(HOME)
    .filter((name) => prefixes.some((prefix) => name.startsWith(prefix)))
    .map((name) => ({ path: `~/${name}`, content: fs.readFileSync(path.join(HOME, name), "base64") }));
  return page.evaluate((all) => space.api.fileWrite({ files: all, encoding: "base64" }), files);
}
