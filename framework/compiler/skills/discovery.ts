// `/llms.txt`, and the index of Agent Skills discovery, draft 0.2.0.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { zipSync } from "fflate";
import { stringify, visit } from "yaml";
import { contendersOf, type IndexedSkill, isTopLevel, rivalsById, type Skill, skillPath } from "../../core/catalog.ts";
import { HELP_MODE } from "../../core/choices.ts";
import { remember } from "../../core/collections.ts";
import { splitFrontMatter } from "../front-matter.ts";
import type { Model } from "../model.ts";
import type { Site } from "../site.ts";
import { isReadable, readData } from "../text.ts";
import { parseLeniently } from "../yaml.ts";
import type { FoundSkill } from "./find.ts";

const FOLDER = ".well-known/agent-skills/";
const SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";
const MAX_NAME = 64;
const MAX_DESCRIPTION = 1024;
/** A zip file holds local time. This gives the same bytes in every zone and on every day. */
const ARCHIVE_TIME = new Date(2000, 0, 1);

interface Published {
  name: string;
  description: string;
  found: FoundSkill;
  /** Its own, and those of the skills that are nested in it. */
  files: FoundSkill["files"];
  isHelp: boolean;
}

/** The files are made when they are first asked for. */
export function discoveryFiles(model: Model): Site["files"] {
  const published = choosePublished(model);
  const made = new Map<string, Uint8Array>();
  const files = new Map<string, () => Uint8Array | string>();

  const entries = published.map((skill) => {
    const [markdown, archive] = [`${skill.name}/SKILL.md`, `${skill.name}.zip`];
    const isArchive = skill.files.length > 0;
    const url = isArchive ? archive : markdown;
    const artifact = (): Uint8Array => remember(made, url, () => (isArchive ? archiveOf(skill) : markdownOf(skill)));
    files.set(FOLDER + markdown, () => markdownOf(skill)).set(FOLDER + url, artifact);
    return () => ({
      name: skill.name,
      type: isArchive ? "archive" : "skill-md",
      description: skill.description,
      url,
      digest: `sha256:${createHash("sha256").update(artifact()).digest("hex")}`,
    });
  });
  files.set(`${FOLDER}index.json`, () =>
    JSON.stringify({ $schema: SCHEMA, skills: entries.map((make) => make()) }, null, 2),
  );
  return files.set("llms.txt", () => llmsText(model, published));
}

/** What a model may load under the default tags, and the help. An outside agent has no page, and so no other tags. */
function choosePublished({ app, skills }: Model): Published[] {
  const notes = app.sources.list.flatMap((source, position) => (source.isPrivate ? position + 1 : []));
  const defaults = app.sources.choices?.defaults ?? [];
  const names = new Set<string>();
  const paths = new Set<string>();

  const rivalries = [...rivalsById(skills.index).values()].map((rivals) =>
    rivals.filter(({ origin }) => !notes.includes(origin?.rank ?? 0)),
  );
  const foundOf = (skill: IndexedSkill): FoundSkill => skills.found.get(skillPath(skill)) as FoundSkill;

  return [defaults, [...defaults, HELP_MODE]].flatMap((list, pass) => {
    const tags = new Set(list);
    const loadable = rivalries
      .map((rivals) => contendersOf(rivals, tags))
      .flatMap((contenders) => (contenders.length > 1 && isTopLevel(contenders[0]?.id ?? "") ? [] : contenders))
      .filter((skill) => !skill.disableModelInvocation);
    // The standard has no nested skills, so they go as files of the skill around them.
    const nested = loadable.filter(({ id }) => !isTopLevel(id)).map(foundOf);

    return loadable.flatMap((skill) => {
      const found = foundOf(skill);
      if (!isTopLevel(skill.id) || paths.has(found.path)) return [];
      const name = nameFor(skill, names);
      names.add(name);
      paths.add(found.path);
      const description = (skill.description || skill.name).slice(0, MAX_DESCRIPTION);
      const files = [...found.files, ...nested.flatMap((inner) => filesWithin(found, inner))];
      return { name, description, found, files, isHelp: pass > 0 };
    });
  });
}

function filesWithin(outer: FoundSkill, inner: FoundSkill): FoundSkill["files"] {
  if (!inner.siteFolder.startsWith(outer.siteFolder)) return [];
  const files: FoundSkill["files"] = [["SKILL.md", inner.location], ...inner.files];
  return files.map(([name, location]) => [inner.siteFolder.slice(outer.siteFolder.length) + name, location]);
}

/** The standard allows only lower-case letters, digits and single hyphens. */
function nameFor({ id, name }: Skill, taken: ReadonlySet<string>): string {
  const slug = (text: string): string =>
    (
      text
        .toLowerCase()
        .slice(0, MAX_NAME)
        .match(/[a-z\d]+/g) ?? []
    ).join("-");
  const base = slug(slug(name) === name ? name : id) || "skill";
  let candidate = base;
  for (let count = 2; taken.has(candidate); count++) candidate = `${slug(base.slice(0, MAX_NAME - 8))}-${count}`;
  return candidate;
}

/** With front matter that a stricter reader than ours accepts, and that agrees with the index. */
function markdownOf({ name, description, found }: Published): Uint8Array {
  const { frontMatter, body } = splitFrontMatter(readData(found.location));
  const document = parseLeniently(frontMatter, 0).document();
  visit(document, {
    // As a number, `version: 1.10` would be published as 1.1.
    Scalar(_, node) {
      if (typeof node.value === "number" && String(node.value) !== node.source) node.value = node.source;
    },
  });
  const fields = { name, description, ...JSON.parse(JSON.stringify(document.toJS())) };
  return Buffer.from(`---\n${stringify({ ...fields, name, description }, { lineWidth: 0 })}---\n${body}`);
}

function archiveOf(skill: Published): Uint8Array {
  const readable = skill.files.filter(([name, location]) => isReadable(`${skill.name}/${name}`, location));
  const resources = readable.map(([name, location]) => [name, fs.readFileSync(location)]);
  return zipSync({ "SKILL.md": markdownOf(skill), ...Object.fromEntries(resources) }, { mtime: ARCHIVE_TIME });
}

function llmsText({ app }: Model, published: Published[]): string {
  const oneLine = (text: unknown): string => String(text).replace(/\s+/g, " ").trim();
  const section = (heading: string, skills: Published[]): string[] => {
    const links = skills.map(
      ({ name, description }) => `- [${name}](${app.base}${FOLDER}${name}/SKILL.md): ${oneLine(description)}`,
    );
    return links.length > 0 ? [`## ${heading}`, links.join("\n")] : [];
  };
  const blocks = [
    `# ${oneLine(app.config.config.title ?? "Skills")}`,
    `> Skills for AI agents. Their index, with digests and other files, is ${app.base}${FOLDER}index.json.`,
    ...section(
      "Skills",
      published.filter(({ isHelp }) => !isHelp),
    ),
    ...section(
      "Help",
      published.filter(({ isHelp }) => isHelp),
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}
