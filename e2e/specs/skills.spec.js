import { expect, sharedApp } from "../support/test.js";

const { test, given } = sharedApp();
const skill = (front, body = "Body.\n") => `---\n${front}\n---\n${body}`;
const at = (id, module = "acme/a") => `mod/${module}/ext/skills/${id}/SKILL.md`;
const context = (tags) => `<x-context data-tags="${tags}"></x-context>`;
const load = (page, id) => page.evaluate((name) => space.skills.load(name), id);
const idsIn = (page, part) =>
  page.evaluate(async (name) => (await space.skills.catalog())[name].map(({ id }) => id), part);

function inPrompt(page) {
  return page.evaluate(async () => {
    const { system, transient } = await space.skills.inPrompt();
    return [system, transient].map((skills) => skills.map(({ id }) => id));
  });
}

given({
  [at("plain")]: skill("name: Plain one\ndescription: First\nmetadata:\n  owner: me", "Secret body $1 {{x}}\n---\n"),
  "mod/acme/a/ext/skills/plain/notes/a #1.md": "notes",
  "mod/acme/a/ext/skills/plain/scripts/run.ts": "import 'node:fs'; this is never compiled",
  [at("plain/inner")]: skill("description: Nested"),
  [at("gated")]: skill("metadata:\n  when: {tags: [admin, space:open]}\n  placement: system"),
  [at("auto")]: skill("metadata:\n  loaded: [auto]"),
  [at("passing")]: skill("metadata:\n  loaded: auto\n  placement: transient"),
  [at("twin")]: skill("description: a"),
  [at("twin", "acme/b")]: skill("metadata:\n  when: rival"),
});

test("the catalog lists top-level skills by id, in one request and without their bodies", async ({
  page,
  requests,
  mode,
}) => {
  const response = page.waitForResponse(/\.js$/);
  const catalog = await page.evaluate(() => space.skills.catalog());
  expect(catalog).toMatchObject({ autoLoadedSkills: [], conflicts: [], contextTags: ["runtime-browser"] });
  expect(catalog.skills.map(({ id }) => id)).toEqual(["auto", "passing", "plain", "twin"]);
  expect(catalog.skills[2]).toEqual({
    id: "plain",
    name: "Plain one",
    description: "First",
    modulePath: "/mod/acme/a",
    placement: "history",
    when: true,
    loaded: false,
    metadata: { owner: "me" },
  });
  expect(await (await response).text()).not.toContain("Secret body");
  if (mode !== "dev") expect(new Set(requests).size).toBe(1);
});

test("a load adds the verbatim body and the addresses of the files beside it", async ({ page }) => {
  const { body, resources, loadResponseText } = await load(page, "plain");
  expect([body, loadResponseText]).toEqual(["Secret body $1 {{x}}\n---\n", body]);
  const texts = await page.evaluate(
    (addresses) => Promise.all(addresses.map(async (url) => (await fetch(url)).text())),
    resources,
  );
  expect(texts).toEqual(["notes", "import 'node:fs'; this is never compiled"]);
});

test("a nested skill loads by its id, and any skill by a name of its own", async ({ page }) => {
  expect((await load(page, "plain/inner")).description).toBe("Nested");
  expect((await load(page, "Plain one")).id).toBe("plain");
});

test("a gate is judged at every listing and every load", async ({ page, mount }) => {
  await mount(context("admin"));
  await expect(load(page, "gated")).rejects.toThrow(/"gated".*missing tag space:open/);
  await mount(context("admin space:open"));
  expect(await idsIn(page, "skills")).toContain("gated");
  expect((await load(page, "gated")).loadResponseText).toBe("skill loaded to system message");
  await mount("");
  expect(await idsIn(page, "skills")).not.toContain("gated");
  await expect(load(page, "gated")).rejects.toThrow(/admin, space:open/);
});

test("a loaded skill leaves the prompt while its gate is shut, and for good on unload", async ({ page, mount }) => {
  await mount(context("admin space:open"));
  await load(page, "gated");
  expect(await inPrompt(page)).toEqual([["gated"], []]);
  await mount("");
  expect(await inPrompt(page)).toEqual([[], []]);
  await mount(context("admin space:open"));
  expect(await inPrompt(page)).toEqual([["gated"], []]);
  await page.evaluate(() => space.skills.unload("gated"));
  expect(await inPrompt(page)).toEqual([[], []]);
});

test("auto-loaded skills land in system unless they say transient", async ({ page, mount }) => {
  await mount(context("auto"));
  expect(await idsIn(page, "autoLoadedSkills")).toEqual(["auto", "passing"]);
  expect(await inPrompt(page)).toEqual([["auto"], ["passing"]]);
  expect((await load(page, "passing")).loadResponseText).toBe("skill loaded to transient area");
});

test("one id in two modules is a conflict only while both are eligible", async ({ page, mount }) => {
  expect((await load(page, "twin")).modulePath).toBe("/mod/acme/a");
  await mount(context("rival"));
  const { conflicts } = await page.evaluate(() => space.skills.catalog());
  expect(conflicts).toEqual([{ id: "twin", modulePaths: ["/mod/acme/a", "/mod/acme/b"] }]);
  expect(await idsIn(page, "skills")).not.toContain("twin");
  await expect(load(page, "twin")).rejects.toThrow(/"twin" is ambiguous.*\/mod\/acme\/a and \/mod\/acme\/b/);
});

test("what is wrong with a skill is reported in the page, and the others are listed", async ({
  page,
  start,
  reported,
}) => {
  const app = await start({
    [at("broken")]: skill("description: d\nmetadata: {when: ["),
    [at("odd")]: skill("metadata:\n  when: {tag: [a]}"),
    [at("fine")]: "No front matter.",
    [at("lost")]: { link: "nowhere.md" },
  });
  await page.goto(app.url);
  expect(await idsIn(page, "skills")).toEqual(["fine"]);
  await reported(/broken\/SKILL.md:\d is left out/);
  await reported(/odd\/SKILL.md:3 stays hidden/);
  await reported(/lost\/SKILL.md is skipped/);
  expect(app.output()).toMatch(/broken\/SKILL.md:\d is left out/);
});

const RESOURCES = {
  "example.js": 'import { Document } from "docx"; new Document();',
  "helper.ts": "export const runs: number = log.push(1);",
  "starter/index.html": '<link rel="stylesheet" href="absent.css">',
};
given(
  Object.fromEntries(
    Object.entries({ ...RESOURCES, "SKILL.md": "" }).map(([name, text]) => [
      `mod/acme/a/ext/skills/plain/kit/${name}`,
      text,
    ]),
  ),
);
test("a resource reads as it was written and never fails a build, and a helper among them can be imported", async ({
  page,
}) => {
  const { resources } = await load(page, "plain/kit");
  const texts = await page.evaluate(
    (addresses) => Promise.all(addresses.map(async (url) => (await fetch(url)).text())),
    resources,
  );
  expect(texts).toEqual(Object.values(RESOURCES));
  expect(await page.evaluate(async () => (await import("/mod/acme/a/ext/skills/plain/kit/helper.js")).runs)).toBe(1);
});
