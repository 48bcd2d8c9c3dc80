import { startApp } from "seamwork/testing/playwright";
import { clientWith } from "../support/accounts.js";
import { page as pageWith } from "../support/folders.js";
import { expectSoundLook } from "../support/look.js";
import { skillsApi } from "../support/skills-api.js";
import { expect, test, visit } from "../support/test.js";

const MARKUP = '<img src="x" onerror="globalThis.ran = true">';
const many = Array.from({ length: 120 }, (_, index) => [`mod/a/b/ext/skills/z${100 + index}/SKILL.md`, "Text"]);
const APP = {
  "index.html": pageWith('<x-extension id="body/start"></x-extension>'),
  "seamwork.yaml": "use: [dashboard, skills]\nservices: [skills_api]",
  "mod/a/b/ext/skills/gated/SKILL.md": "---\nmetadata: {when: [key]}\n---\nGated",
  "mod/a/b/ext/skills/markup/SKILL.md": `---\nname: '${MARKUP}'\ndescription: '${MARKUP}'\n---\n${MARKUP}`,
  ...Object.fromEntries(many),
};

let app;
let api;
test.beforeAll(async () => {
  app = await startApp({ files: APP });
  api = skillsApi(clientWith(app));
});
test.afterAll(() => app.stop());

const rowsOf = (page) => page.getByRole("list", { name: "Skills" }).getByRole("listitem");
const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

test("the page lists, pages and searches, says why a skill is active or not, and shows text as text", async ({
  page,
  mount,
}) => {
  await visit(page, app.url);
  await page.getByRole("link", { name: /Skills/ }).click();
  await expect(rowsOf(page)).toHaveCount(50);
  await button(page, "Next").click();
  await expect(page.getByText(/^51 to 100 of/)).toBeVisible();

  await page.getByRole("searchbox").fill("gated");
  await expect(rowsOf(page)).toHaveText([/Not active here.*missing tag key/s]);
  await mount('<x-context data-tags="key"></x-context>');
  await expect(rowsOf(page)).toHaveText([/Active.*Listed/s]);
  await expectSoundLook(page);

  await page.getByRole("searchbox").fill("markup");
  await page.getByRole("link", { name: MARKUP }).click();
  await expect(page.locator("pre")).toHaveText(MARKUP);
  await expect(page.locator(".skills img")).toHaveCount(0);
  await button(page, "Copy to my skills").click();
  await field(page, "Name of the copy").fill("My copy");
  await button(page, "Copy").click();
  await expect(field(page, "Content")).toHaveValue(MARKUP);
});

test("a person creates a skill, runs its script, reloads for the agent's sake, and deletes it", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  await visit(page, `${app.url}#/skills`);
  await page.getByRole("link", { name: "New skill" }).click();
  await field(page, "Name").fill("gated");
  await field(page, "Content").fill("Typed with care");
  await field(page, "Tags").fill("one, two");
  await button(page, "Add script").click();
  await field(page, "Script name").fill("echo");
  await page.getByLabel("Language").selectOption("Bash");
  await field(page, "Code").fill("cat /tmp/skill_input.json");
  await button(page, "Save").click();
  await expect(page.getByText(/Not saved.*is taken/)).toBeVisible();
  await expect(field(page, "Name")).toHaveAttribute("aria-invalid", "true");

  await page.getByRole("link", { name: "All skills" }).click();
  await page.getByRole("link", { name: "New skill" }).click();
  await field(page, "Name").fill("Echo");
  await button(page, "Save").click();
  await expect(page).toHaveURL(/id=echo$/);
  expect((await api.get("/echo")).body).toMatchObject({ content: "Typed with care", tags: ["one", "two"] });

  await field(page, "Input, as JSON").fill('{"a": 1.0}');
  await button(page, "Run").click();
  await expect(page.getByRole("group", { name: "stdout" })).toHaveText('{"a": 1.0}');
  await expectSoundLook(page);

  const load = () => page.evaluate(() => space.skills.load("echo").then(({ body }) => body, String));
  expect(await load()).toContain("is unknown");
  await expect(button(page, "Reload")).toBeInViewport();
  await button(page, "Reload").click();
  await expect(button(page, "Reload")).toBeHidden();
  await expect(field(page, "Name")).toHaveValue("Echo");
  expect(await load()).toBe("Typed with care");

  await button(page, "Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(rowsOf(page)).toHaveCount(50);
  expect((await api.get("/echo")).status).toBe(404);
});

test("an edit outlasts a lost connection and another's change, and leaves the other fields exact", async ({ page }) => {
  await api.create({ name: "exact", content: "a\r\nb", tags: ["with, comma"] });
  await visit(page, `${app.url}#/skills?id=exact`);
  await field(page, "Description").fill("Mine");
  await page.route("**/v1/skills/**", (route) => route.abort(), { times: 1 });
  await button(page, "Save").click();
  await expect(page.getByText("The server did not answer.")).toBeVisible();
  await page.route("**/v1/skills/**", (route) => route.fulfill({ body: '{"id": "ex' }), { times: 1 });
  await button(page, "Save").click();
  await expect(page.getByText("The server's answer did not arrive whole.")).toBeVisible();

  await api.put("/exact", { name: "Renamed elsewhere" });
  await button(page, "Save").click();
  await button(page, "Save my edits anyway").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(["Renamed elsewhere"]);
  expect((await api.get("/exact")).body).toMatchObject({
    description: "Mine",
    content: "a\r\nb",
    tags: ["with, comma"],
  });
});

test("in dev a saved skill needs no reload", async ({ page, start }) => {
  await visit(page, `${(await start(APP, { mode: "dev" })).url}#/skills?new`);
  await field(page, "Name").fill("live");
  await button(page, "Save").click();
  await expect(page).toHaveURL(/id=live$/);
  await expect.poll(() => page.evaluate(() => space.skills.read("live").then(({ id }) => id, String))).toBe("live");
  await expect(button(page, "Reload")).toBeHidden();
});

test("a static build lists what the page's catalog has, and says what is missing", async ({ page, start }) => {
  await visit(page, `${(await start(APP, { mode: "build" })).url}#/skills`);
  await expect(page.getByText("services: [skills_api]")).toBeVisible();
  await expect(page.getByRole("link", { name: "New skill" })).toBeHidden();
  await expect(page.getByRole("link", { name: "z100" })).toBeVisible();
  await expect(page.getByRole("link", { name: "execute_code" })).toHaveCount(0);
  await page.getByRole("searchbox").fill("z219");
  await page.getByRole("link", { name: "z219" }).click();
  await expect(page.locator("pre")).toHaveText("Text");
});
