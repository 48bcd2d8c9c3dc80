import fs from "node:fs";
import path from "node:path";
import type { App } from "./app.ts";
import { UserError } from "./errors.ts";
import { nameWithin } from "./scan.ts";
import { contentOf, type Site } from "./site.ts";
import { isReadable } from "./text.ts";

/** Marks a folder as a build's own, and lists what the next build may delete. */
export const BUILD_RECORD = "seamwork-build.json";

export interface BuildRecord {
  version: string;
  base: string;
  contentSecurityPolicy: string;
  files: string[];
}

/** The files of the previous build in `folder`. Refuses a folder that is someone else's. */
export function claimOutput(folder: string, app: App, publicDir: string): string[] {
  const sources = [...app.layers.map((layer) => path.join(layer.folder, "mod")), publicDir].filter(Boolean);
  if (sources.some((source) => nameWithin(source, folder) !== undefined)) {
    throw new UserError(`The output folder ${folder} lies among the app's own files. Choose another.`);
  }
  if (!fs.existsSync(folder)) return [];
  if (!fs.statSync(folder).isDirectory()) throw new UserError(`The output folder ${folder} is a file.`);
  if (fs.readdirSync(folder).length === 0) return [];

  try {
    const record: BuildRecord = JSON.parse(fs.readFileSync(path.join(folder, BUILD_RECORD), "utf8"));
    return record.files.filter((name) => nameWithin(folder, path.join(folder, name)));
  } catch {
    throw new UserError(`The output folder ${folder} is not empty, and no build made it. Empty it, or choose another.`);
  }
}

/** Replaces the previous build. Files that someone has added to the folder stay. */
export function writeOutput(folder: string, site: Site, previous: string[], contentSecurityPolicy: string): void {
  const names = [...site.files.keys()].sort();
  const writeRecord = (files: string[]): void => {
    const record: BuildRecord = { version: site.version, base: site.base, contentSecurityPolicy, files };
    fs.writeFileSync(path.join(folder, BUILD_RECORD), JSON.stringify(record, null, 1));
  };

  // First with both lists, so that a build that is cut short can still be cleaned up by the next.
  fs.mkdirSync(folder, { recursive: true });
  writeRecord([...previous, ...names]);
  for (const name of previous) if (!site.files.has(name)) remove(folder, name);

  for (const parent of new Set(names.map((name) => path.dirname(name)))) {
    fs.mkdirSync(path.join(folder, parent), { recursive: true });
  }
  for (const name of names) {
    const content = contentOf(site, name) ?? "";
    if (typeof content !== "object" || !("location" in content)) fs.writeFileSync(path.join(folder, name), content);
    else if (isReadable(`/${name}`, content.location)) fs.copyFileSync(content.location, path.join(folder, name));
  }
  writeRecord(names);
}

function remove(folder: string, name: string): void {
  fs.rmSync(path.join(folder, name), { force: true });
  try {
    for (let parent = path.dirname(name); parent !== "."; parent = path.dirname(parent)) {
      fs.rmdirSync(path.join(folder, parent));
    }
  } catch {
    // The first folder that is not empty ends the climb.
  }
}
