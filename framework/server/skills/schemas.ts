// What the API takes and gives. These validate each request, and the OpenAPI document is made from them.
import * as z from "zod";
import { splitTags } from "../../core/conditions.ts";
import { LANGUAGES, type Language } from "../../core/skill-scripts.ts";

export const MAX_TEXT_BYTES = 2 ** 20;
export const DEFAULT_PAGE_SIZE = 50;

const VISIBILITIES = ["own", "group", "system", "public"] as const;
const STATES = ["listed", "nested", "gated", "shadowed", "conflict", "unreadable", "public"] as const;
const LANGUAGE_NAMES = Object.keys(LANGUAGES) as [Language, ...Language[]];
const OTHER_SPELLINGS = new Map(Object.entries({ python3: "python", node: "javascript", shell: "bash" }));

const needing = (what: string) => ({
  error: ({ input }: { input: unknown }) => (input === undefined ? "is required" : `must be ${what}`),
});
const text = z
  .string(needing("text"))
  .refine((value) => !/\p{Cs}/u.test(value), "holds half of a surrogate pair, which no file can keep");
const upTo = (most: number) => text.max(most, `may have at most ${most} characters`);
/** A list of millions is cut short, so that it is refused before each of its items has been judged. */
const listOf = <T extends z.ZodType>(item: T, most: number) =>
  z.preprocess(
    (value) => (Array.isArray(value) ? value.slice(0, most + 1) : value),
    z.array(item, needing("a list")).max(most, `may have at most ${most} items`),
  );
const AN_OBJECT = needing("a JSON object");

const name = upTo(200).regex(/\S/, "must not be blank");
const description = upTo(10_000);

/** Also takes `Python`, `py` and the like. */
function toLanguage(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const word = value.toLowerCase();
  const byEnding = LANGUAGE_NAMES.find((each) => LANGUAGES[each].some((ending) => ending === `.${word}`));
  return byEnding ?? OTHER_SPELLINGS.get(word) ?? word;
}
const language = z.enum(LANGUAGE_NAMES, needing(`one of ${LANGUAGE_NAMES.join(", ")}`));

const newScript = z.object(
  { name, description: description.nullish(), code: text, language: z.preprocess(toLanguage, language) },
  AN_OBJECT,
);
const changedScript = newScript.partial().extend({
  id: text.optional().describe("Which of the skill's scripts this is. Without it, the name decides."),
});

export const CreateSkill = z.object(
  {
    name,
    description: description.nullish(),
    content: text.describe("The Markdown that an agent reads"),
    tags: listOf(upTo(200), 100).nullish().describe("Labels, which never gate a skill"),
    is_public: z.boolean(needing("true or false")).nullish().describe("Whether other people may read and run it"),
    scripts: listOf(newScript, 200).nullish(),
  },
  AN_OBJECT,
);
export const UpdateSkill = CreateSkill.partial().extend({ scripts: listOf(changedScript, 200).nullish() });
export const CopySkill = z.object({ name: name.optional().describe("By default, the original's") }, AN_OBJECT);
export const RunScript = z.object(
  {
    input: z.unknown().optional().describe("Any JSON value. The script reads it from /tmp/skill_input.json."),
    tags: listOf(text, 1000).optional().describe("The context tags to judge gates by, in place of the default ones"),
  },
  AN_OBJECT,
);

const count = (least: number) => {
  const error = `must be a whole number, ${least} or more`;
  return z.coerce.number(error).int(error).min(least, error).optional();
};
export const ContextQuery = z.object({
  context_tags: z.string().transform(splitTags).optional().describe("The tags to judge gates by, with commas between"),
});
export const ListQuery = ContextQuery.extend({
  search: upTo(1000).optional().describe("Words that must all be in the id, name, description or labels. Or `q`."),
  tag: z.string().optional().describe("Only skills with this label"),
  visibility: z.enum(VISIBILITIES, needing(`one of ${VISIBILITIES.join(", ")}`)).optional(),
  limit: count(1).describe("The size of a page. Or `per_page`. With no paging parameter, every skill is given."),
  offset: count(0).describe("How many skills to pass over"),
  page: count(1).describe("In place of `offset`, counted from 1"),
});

const scriptSummary = z.object({ id: z.string(), name: z.string(), description: z.string(), language });
export const SkillSummary = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  tags: z.array(z.string()),
  is_public: z.boolean(),
  is_system: z.boolean(),
  visibility: z.enum(VISIBILITIES).describe("Whose it is. Only an own skill can be changed."),
  owner: z.string().optional().describe("For another person's public skill"),
  source: z.string().describe("Its module or folder"),
  scripts: z.array(scriptSummary),
  state: z.enum(STATES).describe("An agent can load it while this is `listed` or `nested`."),
  reason: z.string().describe("Why it has that state"),
});
export const Skill = SkillSummary.extend({
  content: z.string(),
  scripts: z.array(
    scriptSummary.extend({ code: z.string().optional().describe("Left out unless it is UTF-8 of at most 1 MB") }),
  ),
  files: z.array(z.string()).describe("The names of the files beside its SKILL.md"),
});
export const SkillList = z.object({
  skills: z.array(SkillSummary),
  total: z.int().describe("How many match, on all pages"),
  next_offset: z.int().nullable(),
});
export const RunResult = z.object({
  stdout: z.string(),
  stderr: z.string(),
  exit_code: z.int(),
  duration_ms: z.number(),
  timed_out: z.boolean(),
});
export const Failure = z.object({ error: z.object({ message: z.string(), field: z.string().optional() }) });

export type Changes = z.infer<typeof UpdateSkill>;
export type ScriptChange = z.infer<typeof changedScript>;
export type Summary = z.infer<typeof SkillSummary>;
export type SkillRecord = z.infer<typeof Skill>;
