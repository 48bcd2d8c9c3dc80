import * as z from "zod";
import type { AgentDefinition } from "../core/agents.ts";
import { extNameOf } from "../core/paths.ts";
import { type Mistake, readCardSkills } from "./card-skills.ts";
import { type Parts, splitFrontMatter } from "./front-matter.ts";
import { A_MAP, listOf, text, validate } from "./schemas.ts";
import { parseToml } from "./toml.ts";
import { parseLeniently, type Yaml } from "./yaml.ts";

const DEFAULT_ITERATIONS = 25;

const prose = z.union([z.string(), z.number().transform(String)], "must be text").nullish();
const skill = z.preprocess(
  (entry) =>
    typeof entry === "object" && entry !== null ? (Reflect.get(entry, "id") ?? Reflect.get(entry, "name")) : entry,
  z.union([text, z.number().transform(String)], 'must be an id, or have an "id"'),
);

// Files that were written for Distri have more keys, which are passed over.
const schema = z.looseObject(
  {
    name: prose,
    description: prose,
    version: prose.catch(undefined),
    instructions: prose,
    skills: z.unknown().optional(),
    max_iterations: z.int("must be a whole number").min(1, "must be at least 1").default(DEFAULT_ITERATIONS),
    available_skills: z.preprocess((value) => (typeof value === "string" ? [value] : value), listOf(skill)),
    tools: z.looseObject({ builtin: listOf(text) }, 'must be a map with the key "builtin"').nullish(),
  },
  A_MAP,
);

export const AGENT_KEYS = Object.keys(schema.shape);

export function agentIdOf(path: string): string | undefined {
  return /^agents\/(?!readme\.)([^/]+)\.md$/i.exec(extNameOf(path) ?? "")?.[1];
}

/** Reads a file with `\n` line ends, and gives its front matter as `written` too. Throws `Unreadable`. */
export function parseAgentFile(
  source: string,
  id: string,
): { agent: AgentDefinition; written: Record<string, unknown>; mistakes: Mistake[] } {
  const parts = splitFrontMatter(source, /(---|\+\+\+)[^\S\n]*\n/y);
  const head = isToml(parts.frontMatter) ? parseToml(parts.frontMatter, parts.linesBefore) : readYaml(parts);
  const fields = validate(schema, head);
  const { skills, mistakes } = readCardSkills(fields.skills, head.lineOf);
  const agent = {
    id,
    name: fields.name || id,
    description: fields.description?.trim() ?? "",
    version: fields.version || undefined,
    instructions: [fields.instructions?.trim(), parts.body.trim()].filter(Boolean).join("\n\n"),
    availableSkills: fields.available_skills,
    tools: fields.tools?.builtin ?? [],
    skills,
    maxIterations: fields.max_iterations,
  };
  return { agent, written: (head.value ?? {}) as Record<string, unknown>, mistakes };
}

/** The first line that says anything is a table's heading, or has an `=` before any colon. */
function isToml(frontMatter: string): boolean {
  const first = frontMatter.split("\n").find((line) => /^\s*[^\s#]/.test(line));
  return /^\s*\[|^[^:=]+=/.test(first ?? "");
}

function readYaml({ frontMatter, linesBefore }: Parts): Yaml {
  // To YAML a bare `*` is an alias with no name, and people write it all the same.
  return parseLeniently(
    frontMatter.replace(/(?<=^[ \t]*(- |(- )?(id|name): |available_skills: \[?))\*(?=\]?[ \t]*$)/gm, '"*"'),
    linesBefore,
  );
}
