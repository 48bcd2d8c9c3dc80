// The copy of a skill that a run gets.
import fs from "node:fs/promises";
import path from "node:path";
import { toDiagnostic } from "../../compiler/errors.ts";
import { nameWithin } from "../../compiler/scan.ts";
import type { FoundSkill } from "../../compiler/skills/find.ts";
import { DOT_FOLDERS } from "../../compiler/skills/sources.ts";
import { describe } from "../../core/diagnostic.ts";
import { languageOf } from "../../core/skill-scripts.ts";
import { Refusal } from "../refusal.ts";
import type { StagedFile } from "./archive.ts";

const MAX_FOLDER_BYTES = 255;
const PAGE_BYTES = 4096;
/** Links were followed and judged when the skill was listed. One that has appeared since is not followed. */
const READ_FLAGS = fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK;

/** A skill's name is any text, and must stay one folder. */
export function folderNameOf(name: string): string {
  const characters = [...name.replace(/[/\\\p{Cc}]/gu, "_").slice(0, MAX_FOLDER_BYTES)];
  while (Buffer.byteLength(characters.join("")) > MAX_FOLDER_BYTES) characters.pop();
  return characters.join("").replace(/^\.{0,2}$/, "_");
}

/** What a file takes of the sandbox's disk. */
export function roomFor(bytes: number): number {
  return Math.ceil(bytes / PAGE_BYTES) * PAGE_BYTES;
}

/** Bash, and the kernel in a `#!` line, take a byte-order mark and other line ends for part of a command. */
function asUnixScript(content: Buffer): Buffer {
  const text = content.toString("latin1").replace(/^\xEF\xBB\xBF/, "");
  // After a null byte comes a payload, and no script.
  if (text.includes("\0")) return Buffer.from(text, "latin1");
  // A lone carriage return ends a line only in a file that has no other line ends.
  return Buffer.from(text.replaceAll(text.includes("\n") ? "\r\n" : "\r", "\n"), "latin1");
}

/** The command line follows any link in a dot-folder, but a cloned skill must not bring the host's files along. */
export function filesLinkedFromOutside({ modulePath, location, isLinked, files }: FoundSkill): string[] {
  if (!DOT_FOLDERS.includes(modulePath)) return [];
  const ownFolder = path.basename(location).toLowerCase() === "skill.md" ? path.dirname(location) : location;
  const bounds = isLinked ? ownFolder : path.dirname(ownFolder);
  return files.filter(([, each]) => nameWithin(bounds, each) === undefined).map(([name]) => name);
}

/** By their names in its folder. */
export async function stageSkill(skill: FoundSkill, leftOut: string[], room: number): Promise<Map<string, StagedFile>> {
  const staged = new Map<string, StagedFile>();
  let left = room;

  async function stage(name: string, location: string): Promise<void> {
    const handle = await fs.open(location, READ_FLAGS);
    try {
      const { size, mode } = await handle.stat();
      left -= roomFor(size);
      if (left < 0) return;
      const content = await handle.readFile();
      const isScript = languageOf(name) !== undefined;
      const isExecutable = isScript || (mode & fs.constants.S_IXUSR) !== 0;
      staged.set(name, { content: isScript ? asUnixScript(content) : content, isExecutable });
    } finally {
      await handle.close();
    }
  }

  for (const [name, location] of [["SKILL.md", skill.location] as const, ...skill.files]) {
    if (leftOut.includes(name)) continue;
    await stage(name, location).catch((error) => {
      const problem = toDiagnostic(name, `of the skill "${skill.id}" is not copied`, error);
      throw new Refusal(error.code === "ENOENT" ? 404 : 503, describe({ ...problem, line: undefined }));
    });
    if (left < 0) break;
  }
  if (left >= 0) return staged;
  throw new Refusal(413, `The skill "${skill.id}" and its input do not fit in the sandbox. Raise sandbox.disk_mb.`);
}
