// How the API's fields lie in a SKILL.md. docs/skills-api.md describes the format.
import { isDeepStrictEqual } from "node:util";
import { Document, isMap, Scalar, visit } from "yaml";
import { Unreadable } from "../../compiler/errors.ts";
import { readFrontMatter, splitFrontMatter } from "../../compiler/front-matter.ts";
import { API_KEY, FORMAT, labelsOf, readApiSection, type ScriptNote } from "../../compiler/skills/api-section.ts";
import { parseLeniently, type Yaml } from "../../compiler/yaml.ts";

export interface Head {
  name: string;
  description: string;
  tags: string[];
  isPublic: boolean;
  scripts: ScriptNote[];
  /** A format that this version does not know. Such a skill is private, and is never rewritten. */
  otherFormat?: string;
}

export interface SkillText extends Head {
  content: string;
}

/** As the catalog has them. */
type Naming = Pick<Head, "name" | "description">;

/** Characters that YAML forbids, or that some readers take for the end of a line. */
const UNPRINTABLE = /[\u007F-\u009F\u2028\u2029\uFEFF\uFFFE\uFFFF]/g;
const PLAIN_WORDS = /^[a-z][\w .,()'/-]*$/i;

interface Parts {
  /** What lies before the front matter, such as a comment. */
  preamble: string;
  /** All that lies before `content`. */
  top: string;
  yaml: Yaml;
  content: string;
}

/** The catalog reads a file with its line ends made even. Here every character stays. */
function split(text: string): Parts {
  const even = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const { frontMatter, linesBefore, body } = splitFrontMatter(even);
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const evenTop = even.slice(0, even.length - body.length);
  const top = lines.slice(0, evenTop.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0).join("");
  const preamble = lines.slice(0, Math.max(0, linesBefore - 1)).join("");
  return { preamble, top, yaml: parseLeniently(frontMatter, linesBefore), content: text.slice(top.length) };
}

/** Throws `Unreadable`. */
export function parseSkillText(text: string, naming: Naming): SkillText {
  const { yaml, content } = split(text);
  return { ...headOf(yaml, naming), content };
}

/** For a list, which has no use for thousands of bodies. Throws `Unreadable`. */
export function readHead(location: string, naming: Naming): Head {
  const { frontMatter, linesBefore } = readFrontMatter(location);
  return headOf(parseLeniently(frontMatter, linesBefore), naming);
}

export function bareHead({ name, description }: Naming): Head {
  return { name, description, tags: [], isPublic: false, scripts: [] };
}

function headOf(yaml: Yaml, naming: Naming): Head {
  const written = (yaml.value ?? {}) as Record<string, unknown>;
  const own = readApiSection(written[API_KEY]);
  if (own?.format !== FORMAT)
    return { ...bareHead(naming), tags: labelsOf(written.tags) ?? [], ...(own && { otherFormat: own.format }) };

  // The catalog trims these two.
  const exact = (key: keyof Naming): string => {
    const value = written[key];
    return typeof value === "string" ? value : naming[key];
  };
  const { tags, isPublic, scripts } = own;
  return { name: exact("name") || naming.name, description: exact("description"), tags, isPublic, scripts };
}

/** The text of a SKILL.md. Whatever else an `earlier` one has in its front matter stays, comments too. */
export function formatSkillText(skill: SkillText, earlier?: { text: string; skill: SkillText }): string {
  const { preamble, top, yaml } = split(earlier?.text ?? "");
  const isSameHead = isDeepStrictEqual({ ...skill, content: "" }, { ...earlier?.skill, content: "" });
  if (earlier && isSameHead && skill.content === earlier.skill.content) return earlier.text;
  if (isSameHead && top.endsWith("\n")) return top + skill.content;

  const document = yaml.value ? yaml.document() : Object.assign(new Document({}), { commentBefore: commentsIn(yaml) });
  const written = (yaml.value ?? {}) as Record<string, unknown>;
  if (!isMap(document.contents)) throw new Unreadable("its front matter must be keys and values");
  for (const key of ["name", "description"] as const) {
    if (written[key] !== skill[key]) document.set(key, nodeOf(document, skill[key]));
  }
  if (!isMap(document.get(API_KEY))) document.set(API_KEY, document.createNode({}));
  const own = { format: FORMAT, tags: skill.tags, is_public: skill.isPublic, scripts: skill.scripts };
  for (const [key, value] of Object.entries(own)) {
    const before = (written[API_KEY] as Record<string, unknown> | null | undefined)?.[key];
    if (!isDeepStrictEqual(before, value)) document.setIn([API_KEY, key], nodeOf(document, value));
  }

  const frontMatter = document
    .toString({ lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false })
    .replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `${preamble}---\n${frontMatter}---\n${skill.content}`;
}

function commentsIn(yaml: Yaml): string | null {
  return yaml.text.trim().replace(/^\s*#/gm, "") || null;
}

/** Any text but plain words goes in quotes, on one line, where it can never be taken for a fence. */
function nodeOf(document: Document, value: unknown): unknown {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Scalar(_, scalar) {
      if (typeof scalar.value === "string" && !PLAIN_WORDS.test(scalar.value)) scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return node;
}
