import { expect, test } from "vitest";
import { describe } from "../core/diagnostic.ts";
import { parseAgentFile } from "./agent-file.ts";
import { check } from "./checks/index.ts";
import { modelOf } from "./fixture.test.helper.js";

function read(text, more = {}) {
  const model = modelOf({ "mod/a/b/ext/agents/helper.md": text, "mod/a/b/ext/skills/forms/SKILL.md": "", ...more });
  return { agent: model.listings.get("agents").files[0].data, findings: check([model]).map(describe) };
}

const TOML = `name = "Helper"
description = "Helps: a lot"

[tools]
builtin = ["final"]

[[available_skills]]
id = "forms"
name = "Web Forms"
`;
const CARD = '[[skills]]\nid = "a"\nname = "A"\ndescription = "Does a"\n';
const YAML = "name: Helper\ndescription: Helps: a lot\ntools:\n  builtin: [final]\navailable_skills:\n";

test.each([
  ["TOML", `---\n${TOML}---\nBe kind.\n`],
  ["TOML between +++, after a comment", `+++\n# note: mine\n${TOML}+++\nBe kind.`],
  ["TOML as Windows saves it", `\uFEFF---\n${TOML}---\nBe kind.\n`.replaceAll("\n", "\r\n")],
  ["the same in YAML", `---\n${YAML}  - id: forms\n    name: Web Forms\n---\nBe kind.`],
  ["YAML with bare ids", `---\n${YAML}  - forms\n---\nBe kind.`],
])("an agent file may be %s", (_, text) => {
  const fields = { name: "Helper", description: "Helps: a lot", instructions: "Be kind.", maxIterations: 25 };
  expect(read(text)).toEqual({
    agent: { id: "helper", ...fields, availableSkills: ["forms"], tools: ["final"], skills: [] },
    findings: [],
  });
});

test.each([
  'available_skills: "*"',
  "available_skills: *",
  "available_skills:\n  - *",
  '[[available_skills]]\nid = "*"\nname = "*"',
])("%j allows every skill", (front) => expect(read(`---\n${front}\n---\n`).agent.availableSkills).toEqual(["*"]));

test.each([
  ["available_skills:\n  - from", /:3 allows the skill "from", which is unknown. Did you mean "forms"/],
  ['[tools]\nbuiltin = ["finl"]', /:3 asks for the tool "finl", which is unknown. Did you mean "final"/],
  ["tools: {builtin: [load_skill]}", /comes only with available_skills/],
  ["availabel_skills: [forms]", /:2 .*Did you mean "available_skills"/],
  ['[tools]\navailable_skills = ["*"]', /:3 has "available_skills" under "tools"/],
  ['name = "a"\ndescription = b', /:3 is left out: Invalid TOML/],
  ['[tools]\nbuiltin = ["browsr_scrape"]', /:3 .*"browsr_scrape", which runs on the server.*Add skills_api/],
  ['available_skills = ["web_search"]', /:2 allows the skill "web_search", but lacks its tools. Add search/],
  [`available_skills = []\n${CARD}[[skills]]\nid = "b"\nname = "B"`, /:7 .*"skills\[1\].description" is missing/],
  [`${CARD}${CARD}`, /:7 .*"skills\[1\].id" is "a", as an earlier/],
  [`${CARD}tags = 3`, /:6 .*"skills\[0\].tags" must be a list/],
  [`${CARD}exmaples = []`, /:6 .*Did you mean "examples"/],
  ["skills:\n  - {id: a, name: A, description: B}\n  - forms", /:4 .*go in available_skills/],
  ["name: a\nmax_iterations: 0", /:3 is left out: "max_iterations" must be at least 1/],
])("%j is a finding", (front, finding) => {
  expect(read(`---\n${front}\n---\n`).findings).toEqual([expect.stringMatching(finding)]);
});

test("a mistake in [[skills]] costs only that entry", () => {
  const { skills } = read(`---\n[[skills]]\nid = "b"\n${CARD}tags = "one"\n---\n`).agent;
  expect(skills).toEqual([{ id: "a", name: "A", description: "Does a", tags: ["one"], examples: [] }]);
});

test("a misspelt tool in a skill's metadata is a finding, and another program's tool is not", () => {
  const more = { "mod/a/b/ext/skills/forms/SKILL.md": "---\nmetadata:\n  tools: Bash, serch\n---\n" };
  expect(read("", more).findings).toEqual([expect.stringMatching(/SKILL.md:3 .*Did you mean "search"/)]);
});

test("one id in two modules is a finding", () => {
  expect(read("", { "mod/c/d/ext/agents/helper.md": "" }).findings).toEqual([expect.stringContaining("is ambiguous")]);
});

test("a comment with an equals sign does not make YAML count as TOML", () => {
  expect(parseAgentFile("---\n# steps = 3\nname: Helper\n---\n", "a").agent.name).toBe("Helper");
});
