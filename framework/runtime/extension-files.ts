import { matchesPattern } from "../core/patterns.ts";
import type { ExtensionFile, ExtensionListing } from "../core/wire.ts";
import { manifest } from "./manifest.ts";
import { loadPack } from "./packs.ts";
import { report } from "./report.ts";

/** Every module's files that match a pattern under `ext/`, such as `panels/*.yaml`, by layer, then path. */
export async function listExtensionFiles(pattern: string): Promise<ExtensionFile[]> {
  const kind = /^([^/*]+)\//.exec(pattern)?.[1];
  if (!kind) throw new TypeError(`"${pattern}" must start with a folder's name, as "panels/*.yaml" does.`);
  if (!manifest.index.kinds.includes(kind)) return [];

  const { files } = (await loadPack(`files:${kind}`)).data as ExtensionListing;
  const matches = files.filter((file) => matchesPattern(file.path, pattern));
  for (const { problem } of matches) if (problem) report(problem);
  return structuredClone(matches.filter((file) => !file.problem));
}
