// POST /v1/skills, and copying one.
import fs from "node:fs/promises";
import { compareText } from "../../core/order.ts";
import { Budget } from "../../home/files.ts";
import type { Operation } from "../../home/protocol.ts";
import type { Bytes } from "../../home/volume.ts";
import { homeLayerOf } from "../person.ts";
import { Refusal } from "../refusal.ts";
import type { Workspace } from "../workspace.ts";
import { type Entry, MODULE_PATH } from "./entries.ts";
import { formatSkillText, type SkillText } from "./format.ts";
import { namesOf, skillFolderOf } from "./names.ts";
import { writing } from "./operations.ts";
import { readCodes, readSkill, recordOf } from "./records.ts";
import type { Changes, SkillRecord } from "./schemas.ts";
import { planScripts } from "./script-changes.ts";

export function createSkill(
  workspace: Workspace,
  body: Changes & { name: string; content: string },
): Promise<SkillRecord> {
  const { notes, written } = planScripts(body.scripts ?? [], { scripts: [], codes: new Map() });
  const skill = {
    name: body.name,
    description: body.description ?? "",
    content: body.content,
    tags: body.tags ?? [],
    isPublic: body.is_public ?? false,
    scripts: notes,
  };
  const files = written.map(({ file, code, field }) => writing(file, code, field));
  return store(workspace, skill, files, new Map(written.map(({ file, code }) => [file, code])));
}

/** A copy is private, and has none of the original's other front matter, so it never loads by itself. */
export async function copySkill(workspace: Workspace, original: Entry, name?: string): Promise<SkillRecord> {
  const { skill } = readSkill(original);
  const budget = new Budget();
  const files: Operation[] = [];
  try {
    for (const [file, location] of original.found?.files ?? []) {
      budget.spend(file, (await fs.stat(location)).size);
      files.push({ type: "replace", path: file, bytes: (await fs.readFile(location)) as Bytes });
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    throw new Refusal(409, `Skill "${original.id}" has just changed. Try again.`, "id");
  }
  const copy = { ...skill, name: name ?? skill.name, isPublic: false };
  return store(workspace, copy, files, readCodes(original));
}

/** The paths of `files` are within the skill's folder. */
async function store(
  workspace: Workspace,
  skill: SkillText,
  files: Operation[],
  codes: Map<string, string | undefined>,
): Promise<SkillRecord> {
  assertModuleIsOn(workspace);
  // The SKILL.md comes last, so that a crash leaves no skill that lacks its scripts.
  const operations = [...files, writing("SKILL.md", formatSkillText(skill), "content")];
  const id = await (await namesOf(workspace)).claim(skill.name, undefined, async (newId) => {
    const placed = operations.map((each) => ({
      ...each,
      path: `~${skillFolderOf(newId)}/${each.path}`,
      version: null,
    }));
    await (await workspace.home()).change({ operations: placed });
    return newId;
  });

  // The answer does not wait for the catalog, which will say the same: the id is free, and there is no gate.
  const names = files.map(({ path }) => path).sort(compareText);
  const entry = { id, visibility: "own", source: MODULE_PATH, head: skill, files: names } as const;
  return recordOf(entry, skill.content, codes, { state: "listed", reason: "Listed." });
}

function assertModuleIsOn({ person, host }: Workspace): void {
  const off = [...homeLayerOf(person).switchedOff, ...host.site().settings.disable];
  if (off.some((name) => `/mod/${name.replace(/^\/?mod\/|\/$/g, "")}` === MODULE_PATH)) {
    throw new Refusal(409, `New skills go in the module ${MODULE_PATH}, which is switched off.`);
  }
}
