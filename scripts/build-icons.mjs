import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { shardOf } from "../mod/_core/visual/icons/shard.js";

const STYLE_SUFFIX = /-(outline|rounded|sharp)$/;

/** Writes the outlined form of every Material Symbol as path data, under the symbol's own name. */
export function buildIcons(folder) {
  const { icons, aliases } = createRequire(import.meta.url)("@iconify-json/material-symbols/icons.json");
  const bodyOf = (name) => icons[name]?.body ?? (aliases[name] && bodyOf(aliases[name].parent));
  const names = [...Object.keys(icons), ...Object.keys(aliases)];
  // `check-box-outline-blank` and `mail-outline` are names; `home-rounded` is a style of `home`.
  const isStyle = (name) => /-(rounded|sharp)$/.test(name) && bodyOf(name.replace(STYLE_SUFFIX, ""));

  const shards = new Map();
  for (const name of names.filter((candidate) => !isStyle(candidate) && !candidate.endsWith("-outline"))) {
    const body = bodyOf(`${name}-outline`) ?? bodyOf(name);
    const symbol = name.replaceAll("-", "_");
    const paths = [...body.matchAll(/ d="([^"]+)"/g)].map((match) => match[1]);
    shards.set(shardOf(symbol), { ...shards.get(shardOf(symbol)), [symbol]: paths });
  }

  fs.mkdirSync(folder, { recursive: true });
  for (const [name, symbols] of shards) {
    const [file, text] = [path.join(folder, name), JSON.stringify(symbols)];
    // A running server would take a rewritten file for a change.
    if (!fs.existsSync(file) || fs.readFileSync(file, "utf8") !== text) fs.writeFileSync(file, text);
  }
}
