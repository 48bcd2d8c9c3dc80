import fs from "node:fs";
import path from "node:path";
import { DOCS, PAGES } from "../support/docs.js";
import { runExamples } from "../support/examples.js";
import { page as pageWith } from "../support/folders.js";
import { expectAccessible } from "../support/look.js";
import { expect, seam, sharedApp, visit } from "../support/test.js";

const { test } = sharedApp({
  "index.html": pageWith(seam("body/start")),
  "seamwork.yaml": "use: [dashboard, documentation]",
  "vite.config.js": "export default { base: '/sub/' };",
});

const article = (page) => page.getByRole("article");
const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const open = (page, name) =>
  page.evaluate((each) => space.router.goTo("documentation", { params: { page: each } }), name);

function callDocs(page, method, argument) {
  return page.evaluate(
    async ([name, value]) => {
      const docs = await import("/mod/_core/documentation/documentation.js");
      try {
        return await docs[name](value);
      } catch (error) {
        return error.message;
      }
    },
    [method, argument],
  );
}

test("the skill's map names every page in docs/, and no other", async ({ page }) => {
  const mapped = await page.evaluate(async () => (await import("/mod/_core/documentation/map.js")).pages);
  expect(mapped.map((each) => each.path).sort()).toEqual(PAGES);
});

test("read gives a page's text and url its address, under a base, and neither guesses", async ({ page, site }) => {
  const [{ text, url }] = await runExamples(page, "documentation");
  expect(text).toBe(fs.readFileSync(path.join(DOCS, "server/api/files.md"), "utf8"));
  expect(url).toBe(`${new URL(site.url).origin}/sub/mod/_core/documentation/docs/server/api/files.md`);
  expect(await (await page.request.get(url)).text()).toBe(text);

  expect(await callDocs(page, "read", "api/file.md")).toBe(
    'The documentation has no page "api/file.md". The nearest is "server/api/files.md".',
  );
  expect(await callDocs(page, "url", "../module.yaml")).toContain("is not a path in the documentation");
  await page.route("**/docs/hooks.md", (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html>" }));
  expect(await callDocs(page, "read", "hooks.md")).toContain("the host sent a web page in its place");
});

test("every link between pages leads to a page and a heading, and every picture shows", async ({ page }) => {
  const places = new Set();
  const links = [];
  for (const name of PAGES) {
    await open(page, name);
    const title = /^# (.*)/.exec(fs.readFileSync(path.join(DOCS, name), "utf8"))[1].replaceAll("`", "");
    await expect(article(page).locator("h1")).toHaveText(title);
    const found = await article(page).evaluate(async (element) => {
      const all = (selector) => [...element.querySelectorAll(selector)];
      await Promise.all(all("img").map((picture) => picture.decode()));
      return {
        here: location.hash,
        ids: all("[id]").map(({ id }) => id),
        to: all("a:not([target])").map((a) => a.hash),
      };
    });
    for (const place of [found.here, ...found.ids.map((id) => `${found.here}#${id}`)]) places.add(place);
    links.push(...found.to.map((to) => ({ from: name, to })));
  }
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter(({ to }) => !places.has(to))).toEqual([]);
});

test("a person finds a page, follows links, searches, and meets no dead end", async ({ page, site }) => {
  await page.getByRole("link", { name: "Documentation" }).click();
  await page.getByRole("navigation", { name: "Documentation" }).getByRole("link", { name: "Files" }).click();
  await article(page).getByRole("link", { name: "layer", exact: true }).click();
  await expect(heading(page, "Layers")).toBeInViewport();
  await expect(heading(page, "Apps and layers")).not.toBeInViewport();
  await page.goBack();
  await expect(article(page).locator("h1")).toHaveText("Files");

  await page.route("**/docs/seams.md", (route) => route.fulfill({ status: 404 }));
  const search = page.getByLabel("Search the documentation");
  await search.fill("qqqzzz");
  await expect(page.getByText("Nothing matches.")).toBeVisible();
  await expect(page.getByText("Could not search Seams.")).toBeVisible();
  await search.fill("home top layer acknowledg");
  await page.getByRole("link", { name: "Files › Modules in the home" }).click();
  await expect(heading(page, "Modules in the home")).toBeInViewport();

  const body =
    "# Odd\n\n[Changes](../CHANGELOG.md), [web](https://example.com/) <img src=agent.png alt=A onload=log.push(1)>";
  await page.route("**/docs/context.md", (route) => route.fulfill({ body }));
  await open(page, "context.md");
  await expect(article(page)).toContainText("Changes (CHANGELOG.md in Seamwork's source), web");
  await expect(article(page).getByRole("link")).toHaveAttribute("target", "_blank");
  await expect(article(page).locator("img:not([onload])")).toHaveCount(1);
  await open(page, "<b>hoks.md");
  await expect(page.getByRole("alert")).toContainText('no page "<b>hoks.md". The nearest is "hooks.md".');

  await page.goto("about:blank");
  await visit(page, `${site.url}#/documentation?page=agent.md#what-is-stored`);
  await expect(heading(page, "What is stored")).toBeInViewport();
  for (const [colorScheme, width] of Object.entries({ light: 1200, dark: 320 })) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 700 });
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }

  await search.fill("IndexedDB");
  await page.getByRole("link", { name: "The overlay agent › What is stored" }).click();
  await expect(heading(page, "What is stored")).toBeInViewport();
  await search.fill("hooks");
  await expect(heading(page, "Search")).toBeVisible();
  await page.evaluate(() => space.router.goTo("dashboard"));
  await expect(heading(page, "Dashboard")).toBeVisible();
});
