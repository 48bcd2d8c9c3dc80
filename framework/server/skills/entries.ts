// The skills of one catalog, as the API names and describes them.
import fs from "node:fs";
import { join } from "node:path";
import { realPathOf } from "../../compiler/disk.ts";
import type { CompiledSkills } from "../../compiler/skills/compile.ts";
import type { FoundSkill } from "../../compiler/skills/find.ts";
import { type IndexedSkill, rivalsById, skillPath } from "../../core/catalog.ts";
import { SCRIPTS_FOLDER, type SkillScript, scriptsIn } from "../../core/skill-scripts.ts";
import type { Host } from "../host.ts";
import { bareHead, type Head, readHead } from "./format.ts";
import { plainId, rivalId } from "./ids.ts";
import type { Summary } from "./schemas.ts";

/** Where created skills go, in a home. */
export const MODULE_PATH = "/mod/my/skills";

export interface Entry {
  id: string;
  /** The id that an agent loads it by. */
  catalogId: string;
  /** Its SKILL.md, as the catalog names it. */
  path: string;
  source: string;
  visibility: Summary["visibility"];
  owner?: string;
  head: Head;
  /** The names of the files beside its SKILL.md. */
  files: readonly string[];
  /** Not there where the catalog could not read the file. */
  found?: FoundSkill;
  /** The catalog that judges its gates. */
  skills: CompiledSkills;
}

/** Heads by location, each with the time and size of the file that it was read from. */
export type Heads = Map<string, { stamp: string; head: Head }>;

interface Reading {
  visibilityOf(path: string, location?: string): Entry["visibility"];
  /** Spares the files that have not changed. */
  earlier?: Heads;
}

/** A home's or a group's folder, spelt as the locations in a catalog are. */
export function locationOf({ data }: Host, folder: string): string {
  return join(realPathOf(data) ?? data, folder);
}

export function entriesOf(
  skills: CompiledSkills,
  { visibilityOf, earlier }: Reading,
): { entries: Entry[]; heads: Heads } {
  const heads: Heads = new Map();
  const rivals = new Map<string, Omit<Entry, "id">[]>();
  for (const [catalogId, indexed] of rivalsById(skills.index)) {
    const entries = indexed.map((skill) => {
      const path = skillPath(skill);
      const found = skills.found.get(path) as FoundSkill;
      const read = stampedHead(found.location, skill, earlier);
      heads.set(found.location, read);
      const visibility = visibilityOf(path, found.location);
      const files = found.files.map(([name]) => name);
      return { catalogId, path, source: skill.modulePath, visibility, head: read.head, files, found, skills };
    });
    rivals.set(catalogId, entries);
  }
  for (const { id: catalogId, problem } of skills.index.unreadable) {
    const path = problem.file;
    const source = path.replace(/\/(ext\/)?skills\/.*/s, "");
    const head = bareHead({ name: catalogId, description: "" });
    const entry = { catalogId, path, source, visibility: visibilityOf(path), head, files: [], skills };
    rivals.set(catalogId, [...(rivals.get(catalogId) ?? []), entry]);
  }
  return { entries: [...rivals.values()].flatMap(withIds), heads };
}

/** A person's own skill keeps its id, whatever the app comes to have. */
function withIds(rivals: Omit<Entry, "id">[]): Entry[] {
  const rank = ({ visibility, source }: Omit<Entry, "id">): number =>
    visibility === "own" ? Number(source !== MODULE_PATH) : 2;
  return rivals
    .sort((a, b) => rank(a) - rank(b))
    .map((entry, index) => ({
      ...entry,
      id: index === 0 ? plainId(entry.catalogId) : rivalId(entry.catalogId, entry.path),
    }));
}

function stampedHead(location: string, skill: IndexedSkill, earlier?: Heads): { stamp: string; head: Head } {
  try {
    const { ino, mtimeMs, size } = fs.statSync(location);
    const stamp = `${ino} ${mtimeMs} ${size}`;
    const known = earlier?.get(location);
    if (known?.stamp === stamp) return known;
    // A copy, since a part of a string keeps the whole text in memory.
    return { stamp, head: structuredClone(readHead(location, skill)) };
  } catch {
    // The file has changed since the catalog was made, and the next one will say how.
    return { stamp: "", head: bareHead(skill) };
  }
}

export interface Script extends SkillScript {
  id: string;
  description: string;
  /** Whether the front matter names it. One that a person has put in the folder is not, until a PUT does. */
  isNoted: boolean;
}

/** The files decide which scripts there are, and the front matter gives their order, names and descriptions. */
export function scriptsOf({ scripts: notes }: Head, files: readonly string[]): Script[] {
  const noteOf = (file: string): number => notes.findIndex((note) => SCRIPTS_FOLDER + note.file === file);
  const place = ({ file, isNoted }: Script): number => (isNoted ? noteOf(file) : notes.length);
  return scriptsIn(files)
    .map(({ name: id, file, language }) => {
      const note = notes[noteOf(file)];
      return { id, file, language, name: note?.name ?? id, description: note?.description ?? "", isNoted: !!note };
    })
    .sort((a, b) => place(a) - place(b));
}
