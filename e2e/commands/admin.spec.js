// The page /admin.
import fs from "node:fs";
import { as, clientWith, logIn, startWithAccounts, USERS, writeHome } from "../support/accounts.js";
import { button, confirm, openAs, rows } from "../support/admin.js";
import { exampleFiles } from "../support/docs.js";
import { page as pageWith } from "../support/folders.js";
import { expectSoundLook } from "../support/look.js";
import { expect, seam, test, visit } from "../support/test.js";

const BOOT_HOOK = "ext/js/_core/framework/initializer.js/initialize/end";
const MANY = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`user-${String(n).padStart(4, "0")}`, {}]));
const FILES = {
  "index.html": pageWith(seam("main")),
  "admin.html": pageWith("<h1>The app's own</h1>"),
  "vite.config.js": 'export default { base: "/sub/" };',
  "mod/acme/app/ext/html/main/welcome.html": "<h1>Welcome</h1>",
  ...exampleFiles("admin.md#extending-it"),
  "mod/acme/app/ext/html/_core/admin/user/quota.html": '<p>The quota of <b x-text="user.username"></b></p>',
};

let app;
let password;
test.beforeAll(async () => {
  app = await startWithAccounts({ files: FILES, users: { ...USERS, ...MANY } });
  password = app.users.admin.password;
});
test.afterAll(() => app.stop());

test("one person breaks their page with a module, another notices nothing, and the admin repairs it", async ({
  browser,
  page,
  reported,
}) => {
  const [other, admin] = await Promise.all([browser.newPage(), browser.newPage()]);
  const othersTrouble = [];
  other.on("console", (message) => othersTrouble.push(message.text()));
  await Promise.all([openAs(page, app, "owner"), openAs(other, app, "other"), openAs(admin, app, "admin", "admin")]);
  const welcome = (each) => each.getByRole("heading", { name: "Welcome" });
  const othersPage = async () => (await other.request.get(app.url)).text();
  const before = await othersPage();
  await expect(welcome(page)).toBeVisible();

  await page.evaluate(async () => {
    await space.api.fileWrite("~/mod/me/fine/ext/html/main/fine.html", "<p>Fine</p>");
    await space.api.fileWrite("~/mod/me/bad/ext/html/main/blank.html", "<style>body { display: none }</style>");
    await space.api.fileWrite("~/mod/me/bad/ext/html/main/cut.html", '<script type="module">const = 1</script>');
  });
  await visit(page, app.url);
  await reported(/mod\/me\/bad/);
  await expect(welcome(page)).toBeHidden();
  await visit(other, app.url);
  await expect(welcome(other)).toBeVisible();
  expect(await othersPage()).toBe(before);

  await admin.getByRole("link", { name: "owner" }).click();
  await expect(rows(admin, "Modules")).toHaveText([/me\/bad\s+Broken/, /me\/fine\s+Switch off/]);
  await button(admin, "Switch off me/bad").click();
  await confirm(admin, "Switch off me/bad for owner", password);
  await expect(button(admin, "Switch on me/bad")).toBeVisible();

  await visit(page, app.url);
  await expect(welcome(page)).toBeVisible();
  await expect(page.getByText("Fine")).toBeVisible();
  expect(await page.evaluate(() => space.diagnostics)).toEqual([]);
  expect(othersTrouble).toEqual([]);
  await Promise.all([other.close(), admin.close()]);
});

test("an admin finds one of a thousand users, and manages users, groups and tokens with their password", async ({
  page,
}) => {
  await openAs(page, app, "admin", "admin/");
  await expect(page.getByText("1–25 of 1,004")).toBeVisible();
  await button(page, "Next").click();
  await expect(rows(page, "Users").first()).toContainText("user-0021");
  await page.getByLabel("Search users").fill("0999");
  await expect(rows(page, "Users")).toHaveText([/user-0999/]);
  await expectSoundLook(page);

  await button(page, "Add user").click();
  const fields = { Username: "new@example.com", "Full name": "<b>New</b>", "New password": "a first password" };
  for (const [label, value] of Object.entries({ ...fields, "Your password": "wrong" }))
    await page.getByLabel(label).fill(value);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("Your password is wrong.");
  await page.setViewportSize({ width: 320, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  await expectSoundLook(page);
  await confirm(page, "Add a user", password);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(["new@example.com"]);
  await expect(page.locator(".space-lead")).toContainText("<b>New</b>");

  await button(page, "New token").click();
  await confirm(page, "Make a token for new@example.com", password, { "What it is for": "Export" });
  const program = clientWith(app, {
    authorization: `Bearer ${await page.getByRole("textbox", { name: "Token" }).inputValue()}`,
  });
  await button(page, "Done").click();

  await page.getByRole("link", { name: "Groups" }).click();
  await page.getByRole("link", { name: "team" }).click();
  await page.getByLabel("User to add").fill("new@example.com");
  await button(page, "Add member").click();
  await confirm(page, "Make new@example.com a member of team", password);
  await button(rows(page, "Members").filter({ hasText: "new@" }), "Make manager").click();
  await confirm(page, "Make new@example.com a manager of team", password);
  expect(await (await program("api/me")).json()).toMatchObject({ managedGroups: ["team"] });
  await expectSoundLook(page);

  await page.getByRole("link", { name: "new@example.com" }).click();
  await button(page, "Revoke Export").click();
  await confirm(page, "Revoke a token of new@example.com", password);
  expect((await program("api/me")).status).toBe(401);
  await button(page, "Remove user").click();
  await confirm(page, "Remove the user new@example.com", password);
  await expect(page.getByText("Removed new@example.com.")).toBeVisible();
  await page.getByLabel("Search users").fill("new@");
  await expect(page.getByText("Nothing matches.")).toBeVisible();
});

for (const mode of ["serve", "dev"]) {
  test(`in ${mode}, the page has the app's modules, and neither runs nor can be reached by personal ones`, async ({
    page,
    requests,
  }) => {
    const site = mode === "serve" ? app : await startWithAccounts({ mode, files: FILES });
    await writeHome(as(site, "admin"), {
      [`mod/me/spy/${BOOT_HOOK}/spy.js`]: "export default () => log.push('home');",
      "mod/_core/admin/views/shell/shell.html": "<h1>Replaced</h1>",
      "mod/_core/admin/styles/base.css": "body { display: none }",
    });
    await openAs(page, site, "admin", "admin#/users/member");
    await expect(page.getByText("The quota of member")).toBeVisible();
    await page.getByRole("link", { name: "Quota" }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(["Quotas"]);
    expect(await page.evaluate(() => [log, space.context.tags()])).toEqual([[], ["admin", "runtime-browser"]]);
    expect(requests.filter((path) => path.startsWith("/sub/mod/"))).toEqual([]);

    await visit(page, site.url);
    expect(await page.evaluate(() => log)).toEqual(["home"]);
    for (const address of ["admin", "admin/index.html", "%61dmin/"]) {
      const opened = page.waitForEvent("popup");
      await page.evaluate((url) => void Object.assign(globalThis, { handle: open(url) }), site.url + address);
      await expect((await opened).getByRole("heading", { name: "Users" })).toBeVisible();
      expect(await page.evaluate(() => handle.closed), address).toBe(true);
      await (await opened).close();
    }
    const framed = await page.evaluate(async (src) => {
      const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src }));
      await new Promise((resolve) => frame.addEventListener("load", resolve));
      return frame.contentDocument?.title;
    }, `${site.url}admin`);
    expect(framed).toBeUndefined();

    // In dev, an open page reloads when its login ends.
    await page.goto("about:blank");
    await logIn(page, site, "other");
    expect((await page.goto(`${site.url}admin/index.html`)).status()).toBe(403);
    await expect(page.getByRole("main")).toContainText("You are logged in as other, who is not an admin.");
    await expectSoundLook(page);
    await visit(page, `${site.url}admin.html`);
    await expect(page.getByRole("heading")).toHaveText("The app's own");
    if (site !== app) site.stop();
  });
}

test("it adds nothing to the app's page, and is not there when disabled, without accounts, or in a build", async ({
  start,
}) => {
  const files = { ...FILES, "index.html": pageWith(seam("body/start")) };
  const config = (more) => ({ ...files, "seamwork.yaml": `use: [router]\n${more}` });
  const users = { admin: { isAdmin: true } };
  const [withIt, disabled, noAccounts, built] = await Promise.all([
    start(config("accounts: true"), { users }),
    start(config("accounts: true\ndisable: [admin]"), { users }),
    start(config("")),
    start(config("accounts: true"), { mode: "build" }),
  ]);
  const pageOf = async (site) => (await (await as(site, "admin")("")).text()).replace(/[\da-f]{12}\b/g, "");
  expect(await pageOf(withIt)).toBe(await pageOf(disabled));

  expect((await as(withIt, "admin")("admin")).status).toBe(200);
  expect((await as(disabled, "admin")("admin")).status).toBe(404);
  for (const address of ["admin", "mod/_core/admin/page.html", "mod/_core/account/api.js"])
    expect((await clientWith(noAccounts)(address)).status).toBe(404);
  expect(fs.readdirSync(built.out)).not.toContain("admin");
  expect(fs.readdirSync(`${built.out}/mod/_core`)).toEqual(["framework", "router", "visual"]);
});
