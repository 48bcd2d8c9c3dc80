// The module `account`: the menu, the person's own page, the end of a login, and the skill.
import { as, cookieOf, filesCall, logIn, manage, startWithAccounts, writeHome } from "../support/accounts.js";
import { button, confirm, openAs, rows } from "../support/admin.js";
import { runExamples } from "../support/examples.js";
import { createFolder, page as pageWith } from "../support/folders.js";
import { expectSoundLook } from "../support/look.js";
import { expect, seam, test, visit } from "../support/test.js";

const API = "/mod/_core/account/api.js";
const HISTORY = "/mod/_core/onscreen_agent/history.js";

let app;
test.beforeAll(async () => {
  app = await startWithAccounts({
    config: "use: [dashboard, onscreen_menu, onscreen_agent, time_travel]\nservices: [files]",
    // With a layer to leave out, the admin page has a tree of its own.
    layers: [createFolder({ "mod/acme/extra/ext/html/_core/admin/content/extra.html": "<p>From a layer</p>" })],
    files: { "index.html": pageWith(seam("body/start")), "mod/acme/later/view.html": "<h1>Later</h1>" },
  });
});
test.afterAll(() => app.stop());

test("a person switches their modules, changes their password and logs out from the menu", async ({ page }) => {
  const { password } = app.users.owner;
  await writeHome(as(app, "owner"), { "mod/me/own/ext/html/_core/router/shell_end/own.html": "<aside>My own</aside>" });
  await openAs(page, app, "owner");
  expect(await page.evaluate(() => space.api.userSelfInfo())).toMatchObject({ username: "owner", groups: ["team"] });
  await button(page, "Menu").click();
  await expect(page.getByRole("button", { name: "Account: owner" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Admin" })).toBeHidden();
  await page.getByRole("button", { name: "Account: owner" }).click();
  await expect(rows(page, "Tokens")).toHaveText([/tests/]);
  await expect(page.getByRole("heading", { name: "Modules of team" })).toBeVisible();
  await button(page, "Switch off me/own").click();
  await confirm(page, "Switch off me/own for owner", password);

  await button(page, "Change password").click();
  await page.getByLabel("New password").fill("another password");
  await page.getByLabel("Repeat it").fill("another passwort");
  await page.getByLabel("Your password", { exact: true }).fill(password);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("The two new passwords differ.");
  await confirm(page, "Change your password", password, { "Repeat it": "another password" });
  await expect(rows(page, "Tokens")).toHaveCount(0);
  await cookieOf(app, "owner", "another password");

  await page.reload();
  await expect(button(page, "Switch on me/own")).toBeVisible();
  await expect(page.getByText("My own")).toBeHidden();
  await button(page, "Menu").click();
  await button(page.getByRole("navigation"), "Log out").click();
  await expect(page).toHaveURL(`${app.url}login`);
  expect((await page.request.get(`${app.url}api/me`)).status()).toBe(401);
});

test("when a login ends under an open page, the person is told, and comes back to where they were", async ({
  page,
}) => {
  await openAs(page, app, "member");
  await manage(app, ["user", "passwd", "member", "--password-stdin"], "a later password\n");
  await page.evaluate(() => space.api.fileList().catch(() => {}));
  const notice = page.getByRole("alertdialog", { name: "Your login has ended" });
  const isGoneAtOnce = (stay) => {
    stay.click();
    return !stay.isConnected;
  };
  expect(await button(notice, "Stay here").evaluate(isGoneAtOnce)).toBe(true);

  // The view cannot be fetched, and that is no news.
  await page.evaluate(() => {
    console.error = () => {};
    space.router.goTo("acme/later");
  });
  await page.keyboard.press("Shift");
  await notice.getByRole("link", { name: "Log in" }).click();
  await page.getByLabel("Username").fill("member");
  await page.getByLabel("Password").fill("a later password");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Later" })).toBeVisible();
});

test("what one person's page keeps in the browser stays theirs, and never reaches the next", async ({
  page,
  context,
}) => {
  const keep = (each) =>
    each.evaluate(async (history) => {
      localStorage.setItem("key", "secret");
      sessionStorage.setItem("key", "secret");
      await (await import(history)).writeEntry({ id: "1", text: "secret" });
    }, HISTORY);
  const kept = (each) =>
    each.evaluate(async (history) => {
      const entries = await (await import(history)).readEntries();
      return [localStorage.getItem("key"), sessionStorage.getItem("key"), entries[0]?.text].filter(Boolean).length;
    }, HISTORY);

  await openAs(page, app, "other");
  await expect.poll(() => page.evaluate(() => Alpine.store("account").me?.username)).toBe("other");
  await keep(page);
  await page.request.post(`${app.url}api/logout`);
  await openAs(page, app, "other");
  expect(await kept(page)).toBe(3);

  // The first tab stays open, and holds the database.
  const next = await openAs(await context.newPage(), app, "admin");
  expect(await kept(next)).toBe(0);
  await expect.poll(() => page.evaluate(() => Alpine.store("account").me.username).catch(() => "")).toBe("admin");
  expect(await kept(page)).toBe(0);
  await next.close();
  await openAs(page, app, "other");
  await expect.poll(() => kept(page).catch(() => 0)).toBe(3);

  await openAs(page, app, "admin");
  await keep(page);
  await page.evaluate(() => space.router.goTo("account"));
  await button(page, "Log out and clear this browser").click();
  await expect(page).toHaveURL(`${app.url}login`);
  await openAs(page, app, "admin");
  expect(await kept(page)).toBe(0);

  // What has no mark dates from before accounts.
  for (const [username, expected] of [
    ["admin", "secret"],
    ["other", null],
  ]) {
    await page.goto(`${app.url}login`);
    await page.evaluate(() => [localStorage.clear(), localStorage.setItem("key", "secret")]);
    await openAs(page, app, username);
    expect(await page.evaluate(() => localStorage.getItem("key"))).toBe(expected);
  }
});

test("one person's history is not another's, even an admin's at the same browser", async ({ page }) => {
  await openAs(page, app, "other");
  await expect.poll(() => page.evaluate(() => Alpine.store("account").me?.username)).toBe("other");
  const id = await page.evaluate(async () => {
    await space.api.fileWrite("~/diary.md", "A secret");
    await space.api.fileDelete("~/diary.md");
    return (await space.timeTravel.list())[0].id;
  });
  const readStep = (username, home = "~") =>
    as(app, username)("api/files", filesCall({ call: "read", paths: [`${home}/.history/${id}/before-0`] }));
  expect(await (await readStep("other")).text()).toContain("A secret");
  expect(await (await readStep("admin")).text()).toContain('"code":"not-found"');
  expect((await readStep("admin", "~/../other")).status).toBe(400);

  await openAs(page, app, "admin");
  await expect.poll(() => page.evaluate(() => Alpine.store("account").me?.username).catch(() => "")).toBe("admin");
  expect(await page.evaluate(() => space.timeTravel.list({ path: "~/diary.md" }))).toEqual([]);
  await expect(page.evaluate((step) => space.timeTravel.undo(step), id)).rejects.toThrow(id);
});

test("without the service files, each person has a home of their own in the browser", async ({ page }) => {
  const bare = await startWithAccounts({ config: "" });
  const listed = [];
  for (const username of ["owner", "other", "owner"]) {
    await logIn(page, bare, username);
    await visit(page, bare.url);
    await expect.poll(() => page.evaluate(() => Alpine.store("account").me?.username).catch(() => "")).toBe(username);
    await page.evaluate((name) => space.api.fileWrite(`~/${name}`, ""), username + listed.length);
    listed.push(await page.evaluate(async () => (await space.api.fileList("~/")).paths));
  }
  expect(listed).toEqual([["~/owner0"], ["~/other1"], ["~/owner0", "~/owner2"]]);
  await page.close();
  bare.stop();
});

test("the examples of user-management run, and the agent's code gets no password and no token", async ({ page }) => {
  const { password } = app.users.admin;
  await openAs(page, app, "admin", "#/account");
  await expect(rows(page, "Tokens")).toHaveCount(1);
  await expectSoundLook(page);

  const running = runExamples(page, "user-management");
  await confirm(page, "Add a group", password);
  await confirm(page, "Add a user", password, { "New password": "a first password" });
  await confirm(page, "Make a token for example-user", password);
  await expect(page.getByRole("textbox", { name: "Token" })).toHaveValue(/^sw_/);
  await button(page, "Done").click();
  const results = await running;
  expect(results[0].me).toMatchObject({ username: "admin", isAdmin: true });
  expect(results.at(-1)).toMatchObject([{ username: "example-user", fullName: "An example" }]);
  expect(JSON.stringify(results)).not.toMatch(/password|sw_/);

  const call = (name, ...args) =>
    page.evaluate(
      async ([path, name, args]) => (await import(path))[name](...args).catch((error) => error.code ?? error.message),
      [API, name, args],
    );
  expect(await call("addUser", { username: "new", password })).toMatch(/"password" cannot be given/);
  expect(await call("removeMember", "team", "..")).toMatch(/Expected a name/);
  const cancelled = call("removeUser", "example-user");
  await button(page, "Cancel").click();
  expect(await cancelled).toBe("cancelled");

  await button(page, "Menu").click();
  await page.getByRole("link", { name: "Admin" }).click();
  await expect(rows(page, "Users").filter({ hasText: "example-user" })).toBeVisible();
  await expect(page.getByText("From a layer")).toBeHidden();

  await logIn(page, app, "other");
  await visit(page, app.url);
  const refused = call("setAdmin", "other");
  await page.getByLabel("Your password").fill(app.users.other.password);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("This is only for admins.");
  await button(page, "Cancel").click();
  expect(await refused).toBe("This is only for admins.");
});
