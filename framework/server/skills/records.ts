// What the API says of a skill.

import { toDiagnostic } from "../../compiler/errors.ts";
import type { CompiledSkills } from "../../compiler/skills/compile.ts";
import { readDataBytes } from "../../compiler/text.ts";
import { remember } from "../../core/collections.ts";
import { describe } from "../../core/diagnostic.ts";
import { scriptsIn } from "../../core/skill-scripts.ts";
import { type Standing, standingsOf } from "../../core/standing.ts";
import { Refusal } from "../refusal.ts";
import { type Entry, scriptsOf } from "./entries.ts";
import { parseSkillText, type SkillText } from "./format.ts";
import { shortHash } from "./ids.ts";
import { unknownSkill } from "./listing.ts";
import type { SkillRecord, Summary } from "./schemas.ts";

type Verdict = Pick<Summary, "state" | "reason">;
type Judge = (entry: Entry) => Verdict;
type Described = Pick<Entry, "id" | "head" | "visibility" | "owner" | "source" | "files">;
/** By file. A script that is no text, or is too large, has none. */
export type Codes = Map<string, string | undefined>;

export function judgeBy(tags: readonly string[]): Judge {
  const judged = new Map<CompiledSkills, Map<string, Standing>>();
  return ({ skills, path, owner }) => {
    if (owner) return { state: "public", reason: `Shared by ${owner}. Your agents see it only once you copy it.` };
    const judgeAll = () => new Map(standingsOf(skills.index, new Set(tags)).map((each) => [each.file, each]));
    const { state, reason } = remember(judged, skills, judgeAll).get(path) as Standing;
    return { state, reason };
  };
}

export function summaryOf({ id, head, visibility, owner, source, files }: Described, verdict: Verdict): Summary {
  return {
    id,
    name: head.name,
    description: head.description,
    tags: head.tags,
    is_public: head.isPublic && (visibility === "own" || visibility === "public"),
    is_system: visibility === "system",
    visibility,
    owner,
    source,
    scripts: scriptsOf(head, files).map(({ id, name, description, language }) => ({ id, name, description, language })),
    ...verdict,
  };
}

/** A skill as its file is now, which may be later than its entry. */
export function readSkill(entry: Entry): { text: string; skill: SkillText } {
  const { found, id, owner, path } = entry;
  if (!found) throw new Refusal(409, `Skill "${id}" cannot be read. ${judgeBy([])(entry).reason}`);
  let read: { text: string; skill: SkillText };
  try {
    const text = readDataBytes(found.location).toString();
    read = { text, skill: parseSkillText(text, entry.head) };
  } catch (error) {
    if (owner || (error as NodeJS.ErrnoException).code === "ENOENT") throw unknownSkill(id);
    throw new Refusal(409, describe(toDiagnostic(path, "cannot be read", error)));
  }
  if (owner && !read.skill.isPublic) throw unknownSkill(id);
  return read;
}

export function readCodes({ found, files }: Entry): Codes {
  const locations = new Map(found?.files);
  function read(file: string): string | undefined {
    try {
      return readDataBytes(locations.get(file) as string).toString();
    } catch {
      return undefined;
    }
  }
  return new Map(scriptsIn(files).map(({ file }) => [file, read(file)]));
}

/** An unreadable skill has a record too, whose `reason` says what is wrong. */
export function readRecord(entry: Entry, judge: Judge): SkillRecord {
  const skill = entry.found ? readSkill(entry).skill : { ...entry.head, content: "" };
  return recordOf({ ...entry, head: skill }, skill.content, readCodes(entry), judge(entry));
}

export function recordOf(skill: Described, content: string, codes: Codes, verdict: Verdict): SkillRecord {
  const summary = summaryOf(skill, verdict);
  const inOrder = scriptsOf(skill.head, skill.files).map(({ file }) => codes.get(file));
  const scripts = summary.scripts.map((script, index) => ({ ...script, code: inOrder[index] }));
  return { ...summary, content, scripts, files: [...skill.files] };
}

/** Changes with every field that a PUT can set. */
export function etagOf({ name, description, content, tags, is_public, scripts }: SkillRecord): string {
  return `"${shortHash(JSON.stringify([name, description, content, tags, is_public, scripts]), 32)}"`;
}
