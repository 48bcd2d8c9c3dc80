import { UserError } from "../../compiler/errors.ts";
import { answerFromSkills } from "../../compiler/skills/cached.ts";
import { buildCatalog, type Catalog, type Skill, skillPath, skillsCalled } from "../../core/catalog.ts";
import { describe, messageOf } from "../../core/diagnostic.ts";
import { didYouMean } from "../../core/nearest.ts";
import type { Flags } from "../flags.ts";
import { readApp } from "../options.ts";
import { printable, warn, write } from "../terminal.ts";
import { libraryOf, type View, viewOf } from "./view.ts";

interface Request extends View {
  subject: string;
}

/** The answer for `--json`, and for a person. */
interface Answer {
  data: unknown;
  text(): string;
}

const MAX_LABEL_WIDTH = 32;
const ACTIONS = new Map(Object.entries({ list, search, show, explain }));

export async function skills(action = "list", words: string[], flags: Flags): Promise<void> {
  if (action === "run") return (await import("./run.ts")).run(words, flags);
  const run = ACTIONS.get(action);
  if (!run) throw new UserError(`"${action}" is not one of ${[...ACTIONS.keys(), "run"].join(", ")}.`);
  const subject = words.join(" ");
  if (action === "list" && subject)
    throw new UserError(`"skills list" takes no "${subject}". Name a folder with --app.`);
  if (!subject && (action === "search" || action === "show")) {
    throw new UserError(`"skills ${action}" needs ${action === "search" ? "a query" : "a skill's id"}.`);
  }

  const isListing = action === "list" || action === "search";
  const options = { ...readApp(flags.app, flags), isListing, withAgents: "agent" in flags };
  // An agent's file is not among those that the cache watches.
  const question =
    action === "list" && !options.withAgents ? JSON.stringify([flags, process.stdout.columns]) : undefined;
  const { warnings, output } = await answerFromSkills(options, question, async (summary) => {
    const found = summary.index.diagnostics.map(describe);
    try {
      const { data, text } = await run({ ...(await viewOf(summary, flags)), subject });
      return { warnings: found, output: `${flags.json ? JSON.stringify(data) : printable(text())}\n` };
    } catch (error) {
      // One of them may be the cause.
      found.forEach(warn);
      throw error;
    }
  });
  warnings.forEach(warn);
  write(output);
}

function table(entries: Skill[]): string[] {
  const labels = entries.map(({ id, name }) => (name === id ? id : `${id} (${name})`));
  const widest = labels.reduce((most, { length }) => Math.max(most, length), 0);
  const width = Math.min(MAX_LABEL_WIDTH, widest);
  const columns = process.stdout.columns || Number.POSITIVE_INFINITY;
  return entries.map(({ description }, index) => {
    const line = `${labels[index]?.padEnd(width)}  ${description}`.replaceAll("\n", " ").trimEnd();
    return line.length > columns ? `${line.slice(0, columns - 1)}…` : line;
  });
}

/** A plain listing is spared the import of all that loads skills. */
async function catalogOf(view: View): Promise<Catalog> {
  return view.tools ? (await libraryOf(view)).catalog() : buildCatalog(view.index, new Set(view.tags));
}

async function list(request: Request): Promise<Answer> {
  const catalog = await catalogOf(request);
  const conflicts = catalog.conflicts.map(
    ({ id, modulePaths }) => `${id} is left out: it is in ${modulePaths.join(" and ")}.`,
  );
  const none = `No skill is listed in ${request.root}. "seamwork skills explain" shows those that are gated.`;
  return { data: catalog, text: () => [...table(catalog.skills), ...conflicts].join("\n") || none };
}

async function search(request: Request): Promise<Answer> {
  const { SkillSearch } = await import("../../agent/search.ts");
  const found = new SkillSearch().search((await catalogOf(request)).skills, request.subject);
  const results = found.map(({ id, name, description }) => ({ id, name, description }));
  return { data: { skills: results }, text: () => table(found).join("\n") || "No skill matches." };
}

async function show(request: Request): Promise<Answer> {
  const library = await libraryOf(request);
  const skill = await library.read(request.subject).catch((error) => {
    throw new UserError(messageOf(error));
  });
  const files =
    skill.files.length > 0 ? ["", `Files in ${skill.folder}:`, ...skill.files.map((name) => `  ${name}`)] : [];
  return { data: skill, text: () => [skill.body.trimEnd(), ...files].join("\n") };
}

async function explain({ index, tags, allowList, tools, subject }: Request): Promise<Answer> {
  const { whyDisallowed } = await import("../../core/agents.ts");
  const { standingsOf } = await import("../../core/standing.ts");
  const ids = new Set([subject, ...skillsCalled(index, subject).map(({ id }) => id)]);
  const objections = new Map(index.skills.map((skill) => [skillPath(skill), whyDisallowed(skill, allowList, tools)]));
  const all = standingsOf(index, new Set(tags));
  const standings = all
    .filter(({ id }) => !subject || ids.has(id))
    .map((standing) => {
      const objection = objections.get(standing.file);
      return objection ? { ...standing, state: "disallowed", reason: `Not allowed: ${objection}` } : standing;
    });
  if (subject && standings.length === 0) {
    const known = all.map(({ id }) => id);
    throw new UserError(`Skill "${subject}" is unknown.${didYouMean(subject, known)}`);
  }

  const contextTags = tags.toSorted();
  const lines = standings.map(({ id, file, reason }) => `${id}  ${file}\n  ${reason}`);
  return {
    data: { skills: standings, contextTags },
    text: () => [...lines, `Tags: ${contextTags.join(", ") || "none"}`].join("\n"),
  };
}
