import { expect, test } from "vitest";
import { describe } from "../../core/diagnostic.ts";
import { modelOf } from "../fixture.test.helper.js";

const SKILLS = "mod/acme/a/ext/skills";
const fenced = (front, body = "Body.\n") => `---\n${front}\n---\n${body}`;

function compile(files) {
  const inFolder = Object.entries(files).map(([name, content]) => [`${SKILLS}/${name}`, content]);
  const { index, contents } = modelOf(Object.fromEntries(inFolder)).skills;
  const own = index.skills.filter(({ modulePath }) => modulePath === "/mod/acme/a");
  const skills = own.map((skill) => ({ ...skill, ...contents.get(`/${SKILLS}/${skill.id}/SKILL.md`) }));
  return { skills, ids: skills.map(({ id }) => id), findings: index.diagnostics.map(describe) };
}

function read(content) {
  const { skills, findings } = compile({ "s/SKILL.md": content });
  return { ...skills[0], findings };
}

const CLEAN = fenced("name: One\ndescription: Text\nmetadata:\n  when: [a]", "Line.\n\nLine.\n");
test.each([
  ["a byte-order mark", `\uFEFF${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["spaces after the fences", CLEAN.replaceAll("---\n", "--- \t\n")],
  ["blank lines first", `\n \n${CLEAN}`],
  ["comments first", `<!-- one\n--- two -->\n\n<!-- three -->\n${CLEAN}`],
])("with %s, a file reads as the clean one", (_, content) => {
  expect(read(content)).toEqual(read(CLEAN));
  expect(read(content)).toMatchObject({ name: "One", when: { tags: ["a"] }, body: "Line.\n\nLine.\n", findings: [] });
});

test.each([
  ["description: >-\n  two\n  lines", { description: "two lines" }],
  ["description: |\n  two\n  lines", { description: "two\nlines" }],
  ["description: two\n  lines", { description: "two lines" }],
  ["metadata:\n  when:\n    tags:\n    - space:open", { when: { tags: ["space:open"] } }],
  ["description: Use when: asked\nmetadata:\n  when: [a]", { description: "Use when: asked", when: { tags: ["a"] } }],
  ['name: "A" and B\nhint: [a] [b]\ndescription: *Bold* claim', { name: '"A" and B', description: "*Bold* claim" }],
  ["name: `x`\ndescription: @me\n\nother:\n  - a: b", { name: "`x`", description: "@me" }],
  ["name: 2048\nargument-hint: [query]\nunknown: 1", { name: "2048" }],
  ["name: 1.10\ndescription: [WIP]", { name: "1.10", description: "[WIP]" }],
  ["name: null\ndescription: {{x}}", { name: "null", description: "{{x}}" }],
  [`description: ${"long ".repeat(999)}end`, { description: `${"long ".repeat(999)}end` }],
  ["name:\nmetadata:", { name: "s", when: true, loaded: false, placement: "history" }],
  ["description: !important thing\nallowed tools: Use when: x", { description: "!important thing" }],
  ["description: !important thing", { description: "!important thing" }],
  ["# nothing", { name: "s", description: "" }],
])("front matter %# is read as its author meant", (front, fields) => {
  expect(read(fenced(front))).toMatchObject({ ...fields, body: "Body.\n", findings: [] });
});

test.each([
  ["disable-model-invocation: true", { disableModelInvocation: true, findings: [] }],
  [
    'disable-model-invocation: "Yes"\nuser-invocable: no',
    { disableModelInvocation: true, userInvocable: false, findings: [] },
  ],
  ["metadata:\n  user-invocable: false", { userInvocable: false, findings: [] }],
  [
    "disable_model_invocation: true",
    { disableModelInvocation: true, findings: [expect.stringContaining("Did you mean")] },
  ],
  [
    "disable-model-invocation: maybe",
    { disableModelInvocation: true, findings: [expect.stringContaining("counts as true")] },
  ],
  ["argument-hint: [file] [line]", { argumentHint: "[file] [line]", findings: [] }],
])("%j says who may invoke it", (front, fields) => expect(read(fenced(front))).toMatchObject(fields));

test("a # starts a comment, with a warning", () => {
  const findings = [expect.stringMatching(/SKILL.md:3 .*comment/)];
  expect(read(fenced("name: a\ndescription: Post to #general"))).toMatchObject({ description: "Post to", findings });
});

test("a file with no front matter is named by its id, and a body is never touched", () => {
  const body = "<!-- note -->\n# $1 {{x}}\n\n---\nname: no\n---\n";
  expect(read(body)).toMatchObject({ name: "s", body });
  expect(read(fenced("name: a", body)).body).toBe(body);
});

test.each(["metadata:\nwhen: admin", "when: {tags: [a]}", "metadata:\n  When: [a]", "metdata:\n  when: [a]"])(
  "the stray gate in %j stays shut, and is reported",
  (front) => {
    expect(read(fenced(front))).toMatchObject({ when: false, findings: [expect.stringContaining("not understood")] });
  },
);

test.each([
  "metadata: admin",
  "metadata:\n  when:",
  "metadata:\n  when: {tag: a}",
  "metadata:\n  when:\n  - space: open",
])("the gate in %j stays shut, and is reported", (front) =>
  expect(read(fenced(front))).toMatchObject({ when: false, findings: [expect.stringContaining("stays hidden")] }),
);

const BOMB = [..."abcdefghij"].map((name, index, names) => {
  const items = Array(9).fill(index === 0 ? "x" : `*${names[index - 1]}`);
  return `${name}: &${name} [${items}]`;
});
test.each([
  ["bad metadata", fenced("name: a\nmetadata: when: [a]"), /:3 is left out/],
  ["colour codes", fenced("name: a\n\u001B[32mdescription: b\u001B[0m"), /:3 is left out.*colour codes/],
  ["a repeated key", fenced("name: a\nname: b"), /:3 is left out/],
  ["no closing fence", "\n---\nmetadata:\n  when: false\n", /:2 is left out.*closing/],
  ["a list for front matter", fenced("- a"), /:2 is left out/],
  ["more than 1 MB", fenced("name: a", "x".repeat(1024 * 1024)), /:1 is left out.*1 MB/],
  ["an alias bomb", fenced(BOMB.join("\n")), /:3 is left out.*alias/],
  ["an alias that holds itself", fenced("metadata: &a\n  self: *a"), /:3 is left out/],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), /:1 is left out.*UTF-8/],
])("a skill with %s is left out alone, with file and line", (_, content, finding) => {
  const { ids, findings } = compile({ "bad/SKILL.md": content, "good/SKILL.md": CLEAN });
  expect(ids).toEqual(["good"]);
  expect(findings).toEqual([expect.stringMatching(finding)]);
  expect(findings[0]).toContain(`/${SKILLS}/bad/SKILL.md:`);
});

test("skill.md loads in any letter case", () => {
  expect(compile({ "a/skill.md": CLEAN, "b/Skill.MD": CLEAN }).ids).toEqual(["a", "b"]);
});

test("links are followed, a file is listed once, a loop ends, and a dangling link is named", () => {
  const { ids, findings } = compile({
    "real/SKILL.md": CLEAN,
    alias: { link: "real" },
    "../../store/folder/SKILL.md": CLEAN,
    folder: { link: "../../store/folder" },
    "../../store/file.md": CLEAN,
    "file/SKILL.md": { link: "../../../store/file.md" },
    "file-again/SKILL.md": { link: "../../../store/file.md" },
    loop: { link: "." },
    self: { link: "self" },
    dangling: { link: "nowhere" },
  });
  expect(ids).toEqual([expect.stringMatching(/^file/), "folder", "real"]);
  expect(findings.map((line) => /(\w+) is skipped/.exec(line)[1]).sort()).toEqual(["dangling", "loop", "self"]);
});

test.each([
  ["skills_api: public", /:3 stays private: "skills_api" must be keys/],
  ["skill_api: {tags: [a]}", /:3 .*Did you mean "skills_api"/],
  ["skills_api:\n  format: v2", /:4 stays private: .*"v2"/],
  ["skills_api:\n  is_pubic: true", /:4 .*Did you mean "is_public"/],
  ["skills_api:\n  is_public: sure", /:4 .*is_public .*true or false/],
  ["skills_api:\n  tags: {a: b}", /:4 .*tags .*a list of words/],
  ["skills_api:\n  scripts: [run.py]", /:4 .*scripts .*file: NAME/],
])("a slip in the API's section is named, and the skill stays: %j", (section, finding) => {
  const skill = read(fenced(`description: Text\n${section}`));
  expect(skill).toMatchObject({ description: "Text", findings: [expect.stringMatching(finding)] });
});
