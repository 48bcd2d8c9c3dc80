import fs from "node:fs";
import path from "node:path";
import { startProgram } from "seamwork/testing/playwright";
import { OFFERED } from "../../dist/compiler/checks/api.js";
import { createFolder, page as pageWith } from "../support/folders.js";
import { expectAccessible } from "../support/look.js";
import { COMMAND } from "../support/product.js";
import { expect, seam, test, visit } from "../support/test.js";

const FILES = {
  "index.html": pageWith(`<main><h1>App</h1>${seam("bar")}</main>`),
  "seamwork.yaml": "layers: [top]",
  "mod/acme/a/ext/html/bar/a.html": "low",
  "top/mod/acme/a/ext/html/bar/a.html":
    '<p>A</p><x-context data-tags="open"></x-context><template x-inject="#absent"><i></i></template>',
  "mod/acme/b/ext/html/bar/b.html": '<p data-order="5">B</p>',
  "mod/acme/b/ext/html/bra/typo.html": "",
  "mod/acme/a/f.js": "export const run = space.extend(import.meta, async function run() { return 0; });",
  "mod/acme/b/ext/js/acme/a/f.js/run/end/x.js":
    "export default async (call) => { await new Promise((go) => setTimeout(go, 30)); call.result++; };",
  "mod/acme/a/ext/skills/gated/SKILL.md": "---\nmetadata:\n  when: [open, admin]\n---\n",
  "mod/acme/b/ext/skills/plain/SKILL.md": "",
};
const run = (page) => page.evaluate(async () => (await import("/mod/acme/a/f.js")).run());
const explain = (page, subject) => page.evaluate((text) => space.explain(text), subject);

async function openPanel(page) {
  await page.keyboard.press("Alt+Shift+I");
  const panel = page.getByRole("complementary", { name: "Seamwork inspector" });
  await panel.getByRole("article").first().waitFor();
  return panel;
}

test("space.explain says who does what, and why something does not show", async ({ page, start }) => {
  await visit(page, (await start(FILES, { mode: "dev" })).url);
  await run(page);
  const all = await explain(page);

  expect(all.seams.find(({ name }) => name === "bar")).toMatchObject({
    isActive: true,
    files: [
      { path: "/mod/acme/b/ext/html/bar/b.html", layer: "app", order: 5, overrides: [] },
      { path: "/mod/acme/a/ext/html/bar/a.html", layer: "top", overrides: ["app"] },
    ],
  });
  const [hook] = all.hooks.find(({ name }) => name === "acme/a/f.js/run/end").files;
  expect([hook.calls, hook.totalMs > 20]).toEqual([1, true]);
  expect(all.injections).toMatchObject([
    { name: "#absent", isActive: false, files: [{ path: "/mod/acme/a/ext/html/bar/a.html" }] },
  ]);
  expect(all.tags[0]).toMatchObject({ name: "open", files: [{ path: "/mod/acme/a/ext/html/bar/a.html" }] });
  const own = all.skills.filter(({ name }) => !name.startsWith("help-"));
  expect(own.map(({ summary }) => summary)).toEqual([expect.stringContaining("missing tag admin"), "Listed."]);

  expect((await explain(page, "typo.html")).summary).toMatch(
    /seams: bra. Not on the page.*never shows.*Did you mean "bar"/s,
  );
  expect((await explain(page, "gatde")).summary).toBe('Nothing is known as "gatde". Did you mean "gated"?');
  expect(
    await page
      .locator("p")
      .first()
      .evaluate(async (element) => (await space.explain(element)).seams.map(({ name }) => name)),
  ).toEqual(["bar"]);
});

test("the panel outlines seams and shows each topic, and until it opens an app's selectors do not meet it", async ({
  page,
  start,
}) => {
  await visit(page, (await start(FILES, { mode: "dev" })).url);
  await expect(page.getByRole("button")).toHaveCount(0);
  const { width, height } = page.viewportSize();
  await page.mouse.click(width - 20, height - 20);
  const panel = page.getByRole("complementary");

  await page.locator(".label", { hasText: "bar" }).click();
  await expect(panel.getByRole("article")).toHaveText(
    /bar.*b.html\s+layer app, order 5.*a.html\s+layer top, overrides app/s,
  );
  const [outline, content] = await Promise.all(
    [page.locator(".box"), page.getByText("B", { exact: true })].map((each) => each.boundingBox()),
  );
  expect(outline.y).toBe(content.y);
  await expectAccessible(page);

  await panel.getByLabel("Filter").fill("");
  const texts = {
    hooks: "not called yet",
    injections: "Waiting",
    tags: "runtime-browser",
    skills: "missing tag",
    overrides: "overrides app",
    diagnostics: "never shows",
  };
  for (const [topic, text] of Object.entries(texts)) {
    await panel.getByRole("button", { name: new RegExp(`^${topic}`) }).click();
    await expect(panel).toContainText(text);
  }
  await page.keyboard.press("Escape");
  await expect(panel).toHaveCount(0);
});

test("a switch turns a module off in this tab, and on again", async ({ page, start, reported }) => {
  await visit(page, (await start(FILES, { mode: "dev" })).url);
  const panel = await openPanel(page);
  await panel.getByRole("button", { name: /^modules/ }).click();
  await panel.getByRole("switch", { name: "/mod/acme/b" }).click();
  await expect(page.locator("#bar")).toHaveText("A");
  await reported(/\/mod\/acme\/b is switched off/);
  expect([await run(page), await page.evaluate(async () => (await space.skills.catalog()).skills)]).toEqual([0, []]);
  await panel.getByRole("switch", { name: "/mod/acme/b" }).click();
  await expect(page.locator("#bar")).toHaveText("BA");
});

test("a click opens the winning file in the editor", async ({ page }) => {
  const folder = createFolder(FILES);
  const tools = createFolder({ editor: '#!/bin/sh\necho "$@" > "$0.log"\n' });
  fs.chmodSync(path.join(tools, "editor"), 0o755);
  const app = await startProgram(COMMAND, ["dev", folder, "--port", "0"], {
    env: { ...process.env, LAUNCH_EDITOR: path.join(tools, "editor") },
  });
  await visit(page, app.url);
  await (await openPanel(page)).getByRole("button", { name: "/mod/acme/a/ext/html/bar/a.html" }).click();
  const opened = async () => fs.promises.readFile(path.join(tools, "editor.log"), "utf8").catch(() => "");
  await expect.poll(opened).toContain(path.join(folder, "top/mod/acme/a/ext/html/bar/a.html"));
  app.stop();
});

test("production has no inspector unless `use` names it, and then gives away no place on disk", async ({
  page,
  start,
}) => {
  const plain = await start(FILES, { mode: "build" });
  await visit(page, plain.url);
  expect(await page.evaluate(() => [typeof space.explain, document.querySelector("seamwork-launcher")])).toEqual([
    "undefined",
    null,
  ]);
  expect(fs.existsSync(path.join(plain.out, "mod/_core/inspector"))).toBe(false);

  const app = await start({ ...FILES, "seamwork.yaml": "layers: [top]\nuse: [inspector]" }, { mode: "build" });
  const bodies = [];
  page.on("response", (response) => bodies.push(response.text().catch(() => "")));
  await visit(page, app.url);
  await expect(await openPanel(page)).toContainText("overrides app");
  expect((await Promise.all(bodies)).join()).not.toContain(app.folder);
});

test("check knows exactly the members that space has", async ({ page, start }) => {
  await visit(
    page,
    (
      await start(
        { "index.html": pageWith('<i x-init="[space.utils.yaml, space.utils.markdown]"></i>') },
        { mode: "dev" },
      )
    ).url,
  );
  const members = new Map(
    await page.evaluate(() => Object.entries(space).map(([name, value]) => [name, Object.keys(value)])),
  );
  expect([...members.keys()].sort()).toEqual([...OFFERED.keys()].sort());
  for (const [name, inner] of OFFERED) if (inner.length > 0) expect(members.get(name)).toEqual(inner);
});
