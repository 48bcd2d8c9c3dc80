import { startApp } from "seamwork/testing/playwright";
import { expectSoundLook } from "../support/look.js";
import { PROJECT_ROOT } from "../support/product.js";
import { expect, test, visit } from "../support/test.js";

let app;
test.beforeAll(async ({ mode }) => {
  app = await startApp({ mode, root: PROJECT_ROOT });
});
test.afterAll(() => app.stop());

async function addNote(page, text) {
  await page.getByLabel("Note", { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("tasks extends notes through its seam, hook point, injected control and tag", async ({ page }) => {
  const listed = () =>
    page.evaluate(async () => {
      const { skills } = await space.skills.catalog();
      return skills.filter(({ modulePath }) => modulePath.startsWith("/mod/example/")).map(({ id }) => id);
    });
  await visit(page, app.url);
  expect(await listed()).toEqual([]);
  await page.getByRole("link", { name: /Notes/ }).click();
  await addNote(page, "todo Order thread");
  await expect(page.getByRole("banner")).toContainText("1 to do");
  await page.getByLabel("Done").check();
  await page.reload();
  await expect(page.getByRole("listitem")).toContainText("Order thread");
  await expect(page.getByRole("banner")).toContainText("0 to do");
  expect(await listed()).toEqual(["notes", "tasks"]);

  await addNote(page, "todo");
  await expect(page.getByRole("alert")).toHaveText("Say what there is to do.");
});

test("the code in the example skills runs", async ({ page }) => {
  await visit(page, `${app.url}#/example/notes`);
  await expect(page.locator("h1")).toHaveText("Notes");
  for (const id of ["notes", "tasks"]) {
    const { body } = await page.evaluate((name) => space.skills.load(name), id);
    await page.evaluate(`(async () => { ${/```js\n(.*?)```/s.exec(body)[1]} })()`);
  }
  await expect(page.locator(".notes-text")).toHaveText(["Order thread"]);
  await expect(page.getByLabel("Done")).toBeChecked();
});

for (const [colorScheme, width] of [
  ["light", 1100],
  ["dark", 320],
]) {
  test(`has no axe violations and no sideways scroll, ${colorScheme} at ${width} px`, async ({
    page,
    mode,
    reported,
  }) => {
    test.skip(mode !== "serve", "The look is the same in each mode");
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 700 });
    await visit(page, app.url);
    await page.locator(".space-card").first().waitFor();
    await expectSoundLook(page);
    await page.getByRole("button", { name: "Menu" }).click();
    await expectSoundLook(page);
    await page.getByRole("button", { name: "Notes" }).click();
    await addNote(page, "todo Order thread");
    await page.getByLabel("Done").waitFor();
    await addNote(page, "todo");
    await page.getByRole("alert").waitFor();
    await expectSoundLook(page);
    await visit(page, `${app.url}#/nowhere`);
    await reported(/nowhere/);
    await expectSoundLook(page);
  });
}
