import { expect, test } from "vitest";
import { skill } from "../../e2e/support/skills.js";
import { modelOf } from "../compiler/fixture.test.helper.js";
import { libraryOnDisk } from "../compiler/skills/content.ts";
import { callTool, forModel, skillTools, withAllowList } from "./index.ts";

function libraryOf(files, tags = []) {
  const inModule = Object.entries(files).map(([name, text]) => [`mod/a/b/ext/skills/${name}`, text]);
  return libraryOnDisk(modelOf(Object.fromEntries(inModule)).skills, () => tags, "/");
}

async function toolsOf(library, options) {
  const tools = await skillTools(library, options);
  const call = async (name, input) =>
    (
      await callTool(
        tools.find((tool) => tool.name === name),
        input,
      )
    ).text;
  return { names: tools.map(({ name }) => name), descriptions: tools.map(({ description }) => description), call };
}

const numbered = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`s${n}/SKILL.md`, skill(`description: Topic number${n}`, "SECRET")]),
  );

test("up to 20 active skills are listed in load_skill, and more are named in search_skills", async () => {
  const tags = [];
  const library = libraryOf(
    {
      ...numbered(20),
      "migrate/SKILL.md": skill("description: Changing database schemas safely\nmetadata:\n  when: db"),
      "manual/SKILL.md": skill("description: Databases by hand\ndisable-model-invocation: true"),
    },
    tags,
  );
  const few = await toolsOf(library);
  expect(few.names).toEqual(["load_skill", "read_skill_resource"]);
  expect(few.descriptions[0].match(/^- s\d+: Topic number\d+$/gm)).toHaveLength(20);

  tags.push("db");
  const many = await toolsOf(library);
  expect(many.names).toEqual(["load_skill", "search_skills", "read_skill_resource"]);
  expect(many.descriptions.join()).not.toMatch(/Topic|manual/);
  expect(many.descriptions[1]).toMatch(/migrate, s0, .*s9$/);
  for (const query of ["how do I change a schema?", "databse", "migr"]) {
    expect(await many.call("search_skills", { query })).toBe("- migrate: Changing database schemas safely");
  }
  expect(await many.call("search_skills", { query: "s7" })).toMatch(/^- s7: Topic number7/);
  expect(await many.call("search_skills", { query: "zebra" })).toMatch(/No skill matches/);
});

test("a long file is never cut within a character", async () => {
  const { call } = await toolsOf(libraryOf({ "a/SKILL.md": "", "a/long.txt": `${"x".repeat(99_999)}😀 end` }));
  expect(await call("read_skill_resource", { name: "a", path: "long.txt" })).toMatch(/x\n\n.*offset 99999\.\]$/);
  expect(await call("read_skill_resource", { name: "a", path: "long.txt", offset: 99_999 })).toBe("😀 end");
});

test("a search finds the Chinese words that follow a Latin one", async () => {
  const { call } = await toolsOf(libraryOf({ ...numbered(21), "a/SKILL.md": skill("description: 处理PDF文件") }));
  expect(await call("search_skills", { query: "文件" })).toBe("- a: 处理PDF文件");
});

test("a search never finds a skill whose gate has shut since an earlier one", async () => {
  const tags = ["on"];
  const library = libraryOf({ ...numbered(21), "zebra/SKILL.md": skill("metadata:\n  when: on") }, tags);
  expect(await (await toolsOf(library)).call("search_skills", { query: "zebra" })).toBe("- zebra");
  tags.pop();
  expect(await (await toolsOf(library)).call("search_skills", { query: "zebra" })).toMatch(/No skill matches/);
});

const KIT = {
  "kit/SKILL.md": skill("name: Tool kit\nmetadata:\n  placement: system", "Kit body."),
  "kit/long.txt": "x".repeat(100_001),
  "kit/logo.png": Buffer.from([0x89, 0xff]),
  "kit/inner/SKILL.md": "Inner body.",
  "other/SKILL.md": skill("metadata:\n  loaded: true", "Other body."),
  "other/a.txt": "a",
  "manual/SKILL.md": skill("disable-model-invocation: true", "Do $ARGUMENTS."),
  "quiet/SKILL.md": skill("user-invocable: false"),
};

test("a load gives the body and its files, or where there is a prompt, puts it there", async () => {
  const library = libraryOf(KIT);
  expect(await (await toolsOf(library)).call("load_skill", { name: "Tool kit" })).toMatch(
    /^Kit body.*- logo.png\n- long.txt\n$/s,
  );
  expect((await library.inPrompt()).system.map(({ id }) => id)).toEqual(["other"]);
  expect(await (await toolsOf(library, { hasPrompt: true })).call("load_skill", { name: "kit" })).toBe(
    "skill loaded to system message",
  );
  expect((await library.inPrompt()).system.map(({ id }) => id)).toEqual(["kit", "other"]);
});

test("a resource is read in pages, and only a skill's own text files are", async () => {
  const { call } = await toolsOf(libraryOf(KIT));
  const read = (path, offset) => call("read_skill_resource", { name: "kit", path, offset });
  expect(await read("long.txt")).toMatch(/x\n\n\[The file goes on. Pass the offset 100000.\]$/);
  expect(await read("./long.txt", 100_000)).toBe("x");
  expect(await read("logo.png")).toMatch(/not UTF-8 text/);
  expect(await read("../other/a.txt")).toMatch(/has no file/);
  expect(await read(3)).toBe('The argument "path" must be a string.');
});

test("one switch keeps a skill from the model, and the other from the person", async () => {
  const library = libraryOf(KIT);
  expect(await (await toolsOf(library)).call("load_skill", { name: "manual" })).toMatch(/only a person may invoke it/);
  expect((await library.commands()).map(({ name }) => name)).toEqual(["kit", "manual", "other"]);
  await expect(forModel(library).expand("manual")).rejects.toThrow("only a person may invoke it");
  expect((await forModel(library).commands()).map(({ name }) => name)).toEqual(["kit", "other"]);
  expect((await library.expand("manual", "$& $1")).text).toBe("Do $& $1.");
  await expect(library.expand("quiet")).rejects.toThrow("user-invocable");
});

test("an allow-list holds on listing, loading, reading files, commands and auto-loading", async () => {
  const library = withAllowList(libraryOf(KIT), ["kit"]);
  const { descriptions, call } = await toolsOf(library);
  expect(descriptions[0]).toMatch(/The skills:\n- Tool kit$/);
  expect(await call("load_skill", { name: "kit/inner" })).toBe("Inner body.");
  expect(await call("load_skill", { name: "other" })).toMatch(/not allowed/);
  expect(await call("read_skill_resource", { name: "other", path: "a.txt" })).toMatch(/not allowed/);
  await expect(library.expand("manual")).rejects.toThrow("not allowed");
  expect((await library.commands()).map(({ name }) => name)).toEqual(["kit"]);
  expect(await library.inPrompt()).toEqual({ system: [], transient: [] });
});
