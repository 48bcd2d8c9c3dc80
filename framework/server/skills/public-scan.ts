// Finds the public skills of a home without compiling it.
import path from "node:path";
import { entriesOf } from "../../compiler/disk.ts";
import { readFrontMatter } from "../../compiler/front-matter.ts";
import { type Narrow, walk } from "../../compiler/scan.ts";
import { type FoundSkill, findInModules } from "../../compiler/skills/find.ts";
import { readSkillHead } from "../../compiler/skills/skill-file.ts";
import type { IndexedSkill } from "../../core/catalog.ts";
import { resolveTree } from "../../core/tree.ts";
import { readHead } from "./format.ts";

/** The names down to a top-level skill's folder. One that is not given stands for any. */
const TO_A_SKILL = ["mod", undefined, undefined, "ext", "skills", undefined];

export interface PublicSkill {
  found: FoundSkill;
  skill: IndexedSkill;
}

/** The part of a home that has to be read again after a change at `names`, in lower case. None if it holds no skill. */
export function partOf(names: string[]): string[] | undefined {
  const part = names.slice(0, TO_A_SKILL.length).map((name) => name.toLowerCase());
  return part.every((name, index) => (TO_A_SKILL[index] ?? name) === name) ? part : undefined;
}

export function isInPart(file: string, part: string[]): boolean {
  return file.toLowerCase().startsWith(`/${part.join("/")}/`);
}

export function scanPublicSkills(home: string, part: string[], switchedOff: string[]): PublicSkill[] {
  const narrow: Narrow = (source, folder) => {
    const depth = source.split("/").length - 1;
    const wanted = part[depth] ?? TO_A_SKILL[depth];
    if (wanted === undefined) return undefined;
    return entriesOf(folder).flatMap((entry) => (entry.name.toLowerCase() === wanted ? [[entry.name, entry]] : []));
  };
  const files = walk(path.join(home, "mod"), "/mod", [], { refuseLink: () => "lies in a home", narrow });
  const off = switchedOff.map((module) => `/mod/${module}`);
  return findInModules(resolveTree([{ level: 2, files }], off)).flatMap((found) => readIfPublic(found) ?? []);
}

function readIfPublic(found: FoundSkill): PublicSkill | undefined {
  try {
    // Most are private, and are spared the parser.
    if (!/is_public\W*true/i.test(readFrontMatter(found.location).frontMatter)) return undefined;
    const { fields } = readSkillHead(found.location);
    const skill = { id: found.id, ...fields, name: fields.name || found.id, modulePath: found.modulePath };
    return readHead(found.location, skill).isPublic ? { found, skill } : undefined;
  } catch {
    // A file that cannot be read is private, and its owner's own catalog names it.
    return undefined;
  }
}
