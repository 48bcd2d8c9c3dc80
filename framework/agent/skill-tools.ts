import type { Skill } from "../core/catalog.ts";
import { byLabel } from "../core/commands.ts";
import type { LoadedSkill, SkillLibrary } from "../core/library.ts";
import { forModel } from "./access.ts";
import { excerpt } from "./excerpt.ts";
import { SkillSearch } from "./search.ts";
import { stringsSchema, type Tool } from "./tool.ts";

/** With more active skills than this, a list of their descriptions would cost more than a search. */
const MAX_LISTED = 20;
const MAX_FILES_NAMED = 100;
const PAGE_CHARACTERS = 100_000;

const NAME = "The skill's exact name";
/** Distri's skills and agents say `load_skill(id)`. */
const ALIASES = { name: ["id", "skill_id"] };
const LOAD = "Load a skill's instructions. Do so before a task that a skill covers.";

const search = new SkillSearch();

interface Options {
  /** Whether the caller builds the prompt. Otherwise every body is a tool's result, whatever its placement. */
  hasPrompt?: boolean;
}

/** The tools for the skills that are active now. Ask again when the tags change. */
export async function skillTools(whole: SkillLibrary, { hasPrompt = false }: Options = {}): Promise<Tool[]> {
  const library = forModel(whole);
  const labelled = byLabel((await library.catalog()).skills);
  const isLong = labelled.size > MAX_LISTED;
  const idOf = (name: string): string => labelled.get(name)?.id ?? name;
  const list = (): string =>
    labelled.size > 0 ? `The skills:\n${linesOf([...labelled])}` : "No skill is available now.";

  const load: Tool = {
    name: "load_skill",
    description: `${LOAD} ${isLong ? "Find its name with search_skills." : list()}`,
    inputSchema: stringsSchema({ name: NAME }),
    aliases: ALIASES,
    isReadOnly: true,
    async run({ name }: { name: string }) {
      const skill = await (hasPrompt ? library.load(idOf(name)) : library.read(idOf(name)));
      return hasPrompt && skill.placement !== "history" ? skill.loadResponseText : textOf(skill);
    },
  };
  return [load, ...(isLong ? [searchTool(labelled)] : []), resourceTool(library, idOf)];
}

/** A skill as a model reads it: its body, and where the rest is. */
export function textOf({ body, folder, files }: Pick<LoadedSkill, "body" | "folder" | "files">): string {
  if (files.length === 0) return body;
  const names = files.slice(0, MAX_FILES_NAMED).map((name) => `- ${name}`);
  if (files.length > MAX_FILES_NAMED) names.push(`- and ${files.length - MAX_FILES_NAMED} more`);
  return `${body.trimEnd()}\n\nThis skill's files lie in ${folder}, and read_skill_resource reads them:\n${names.join("\n")}\n`;
}

function linesOf(skills: [label: string, skill: Skill][]): string {
  return skills
    .map(([label, { description }]) => `- ${label}${description && `: ${description.replace(/\s*\n\s*/g, " ")}`}`)
    .join("\n");
}

function searchTool(labelled: Map<string, Skill>): Tool {
  return {
    name: "search_skills",
    description: `Find the skills for a task, best first, with what each is for. The skills: ${[...labelled.keys()].join(", ")}`,
    inputSchema: stringsSchema({ query: "What the task is about, in a few words" }),
    isReadOnly: true,
    run({ query }: { query: string }) {
      const found = search.search([...labelled.values()], query);
      const labelOf = (skill: Skill): string => (labelled.get(skill.name) === skill ? skill.name : skill.id);
      return linesOf(found.map((skill) => [labelOf(skill), skill])) || "No skill matches. Try other words.";
    },
  };
}

function resourceTool(library: SkillLibrary, idOf: (name: string) => string): Tool {
  return {
    name: "read_skill_resource",
    description: "Read a text file that comes with a skill.",
    inputSchema: stringsSchema(
      { name: NAME, path: "The file's path within the skill's folder" },
      { offset: { type: "integer", description: "Where to go on in a long file" } },
    ),
    aliases: ALIASES,
    isReadOnly: true,
    async run({ name, path, offset }: { name: string; path: string; offset?: number }) {
      const bytes = await library.readResource(idOf(name), path.replace(/^\.\//, ""));
      const text = decode(bytes);
      if (text === undefined) throw new Error(`${path} is not UTF-8 text. It has ${bytes.length} bytes.`);
      const start = Math.max(0, offset ?? 0);
      const part = excerpt(text, start, PAGE_CHARACTERS);
      const end = start + part.length;
      return part + (end < text.length ? `\n\n[The file goes on. Pass the offset ${end}.]` : "");
    },
  };
}

/** `undefined` for bytes that are not text. */
export function decode(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
