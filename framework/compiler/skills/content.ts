// The part of a skill that is read only when it is loaded.
import fs from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe } from "../../core/diagnostic.ts";
import { createLibrary, type SkillContent, type SkillLibrary } from "../../core/library.ts";
import { toAddress } from "../../core/paths.ts";
import { toDiagnostic, Unreadable } from "../errors.ts";
import { splitFrontMatter } from "../front-matter.ts";
import { readData } from "../text.ts";
import type { CompiledSkills } from "./compile.ts";
import type { FoundSkill } from "./find.ts";

const MAX_RESOURCE_BYTES = 16 * 1024 * 1024;

/** With a site's `base` its folder is an address there, and otherwise the one on this machine. */
export function folderAddressOf({ location, siteFolder }: FoundSkill, base?: string): string {
  return base === undefined ? `${pathToFileURL(path.dirname(location)).href}/` : base + toAddress(siteFolder);
}

export function toContent(skill: FoundSkill, body: string, base?: string): SkillContent {
  return { body, folder: folderAddressOf(skill, base), files: skill.files.map(([name]) => name) };
}

/** The catalog for callers on the Node side. */
export function libraryOnDisk(
  { index, found }: CompiledSkills,
  tags: () => Iterable<string>,
  base?: string,
): SkillLibrary {
  const skillAt = (key: string): FoundSkill => found.get(key) as FoundSkill;
  return createLibrary(index, {
    tags,
    loadedPaths: new Set(),
    content: (key) =>
      naming(key, async () => toContent(skillAt(key), splitFrontMatter(readData(skillAt(key).location)).body, base)),
    resource: (key, name) =>
      naming(name, async () => {
        const location = new Map(skillAt(key).files).get(name) as string;
        if ((await fs.stat(location)).size > MAX_RESOURCE_BYTES) throw new Unreadable("it is larger than 16 MB");
        return fs.readFile(location);
      }),
  });
}

/** The file may have changed since it was listed. A system's own message would give away its place. */
async function naming<T>(file: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw new Error(describe({ ...toDiagnostic(file, "is not loaded", error), line: undefined }));
  }
}
