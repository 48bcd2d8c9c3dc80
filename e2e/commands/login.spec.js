import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { startApp } from "seamwork/testing/playwright";
import { as, clientWith, cookieOf, logIn, startWithAccounts } from "../support/accounts.js";
import { page as pageWith, writeFiles } from "../support/folders.js";
import { expectSoundLook } from "../support/look.js";
import { expect, test, visit } from "../support/test.js";

const FILES = { "index.html": pageWith("<h1>The app</h1>"), "reports.html": pageWith("<h1>Reports</h1>") };

let app;
test.beforeAll(async () => {
  app = await startWithAccounts({ files: FILES });
});
test.afterAll(() => app.stop());

async function fillIn(page, username, password) {
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

test("a visitor logs in, arrives where they were going, and logs out leaving nothing to go back to", async ({
  page,
}) => {
  const goal = `${app.url}reports.html?year=2#/open/3`;
  await page.setViewportSize({ width: 320, height: 600 });
  await page.goto(goal);
  await fillIn(page, '"><b>owner', "not the password");
  await expect(page.getByRole("alert")).toHaveText("The username or password is wrong.");
  await expect(page.getByLabel("Username")).toHaveValue('"><b>owner');
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expectSoundLook(page);
  }
  await expect(page.locator("body"), "its styles pass its own policy").toHaveCSS("display", "grid");

  await fillIn(page, "Owner", app.users.owner.password);
  await expect(page.getByRole("heading")).toHaveText("Reports");
  expect(page.url()).toBe(goal);
  const [cookie] = await page.context().cookies();
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Lax", secure: false });

  await page.goto(`${app.url}login`);
  await page.getByRole("button", { name: "Log out" }).click();
  await expect(page.getByRole("button", { name: "Log out" })).toBeHidden();
  await page.evaluate(() => history.go(-2));
  await expect(page).toHaveURL(/login\?next=.*#\/open\/3/);
  expect((await clientWith(app, { cookie: `${cookie.name}=${cookie.value}` })("api/me")).status).toBe(401);
});

test("a save after the login has ended says that nothing has changed", async ({ page }) => {
  await logIn(page, app, "owner");
  await visit(page, app.url);
  await page.evaluate(() => space.api.fileWrite("~/draft.txt", "first"));
  await page.context().clearCookies();
  const save = () => space.api.fileWrite("~/draft.txt", "second").catch(({ code, message }) => `${code}: ${message}`);
  expect(await page.evaluate(save)).toBe("unavailable: Your login has ended. Nothing has changed.");
});

test("a cookie changes nothing at the bidding of another origin", async () => {
  const owner = clientWith(app, { cookie: await cookieOf(app, "owner") });
  const write = async (headers) =>
    (await owner("api/groups/team/files/a.md", { method: "PUT", body: "A", headers })).status;
  const json = { "content-type": "application/json" };
  expect(await write({ origin: new URL(app.url).origin })).toBe(200);
  expect(await write(json)).toBe(200);
  for (const headers of [
    {},
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { ...json, "sec-fetch-site": "same-site" },
  ])
    expect(await write(headers)).toBe(403);
  const forged = {
    json: { username: "owner", password: app.users.owner.password },
    headers: { "sec-fetch-site": "cross-site" },
  };
  expect((await clientWith(app)("api/login", forged)).status).toBe(403);
  expect((await owner("api/logout", { method: "POST" })).status).toBe(200);
});

test("an unknown name looks like a wrong password, and guesses are limited, even those sent at once", async () => {
  const attempt = async (username, password = "not the password") => {
    const response = await clientWith(app)("api/login", { json: { username, password } });
    return { status: response.status, text: await response.text(), wait: response.headers.get("retry-after") };
  };
  expect(await attempt("nobody")).toEqual(await attempt("member"));
  const flood = await Promise.all(Array.from({ length: 60 }, () => attempt("member")));
  expect(flood.filter(({ status }) => status === 401).length).toBeLessThanOrEqual(10);

  const locked = await attempt("member", app.users.member.password);
  expect(locked.status).toBe(429);
  expect(Number(locked.wait)).toBeLessThanOrEqual(60);
  expect((await attempt("other", app.users.other.password)).status).toBe(200);
  expect((await as(app, "member")("api/me")).status).toBe(200);
});

test("two apps on one host keep their own logins, which outlast a restart and then expire", async ({ page }) => {
  let second = await startWithAccounts();
  await logIn(page, app, "owner");
  await logIn(page, second, "other");
  const whoAt = async ({ url }) => (await (await page.request.get(`${url}api/me`)).json()).username;
  expect([await whoAt(app), await whoAt(second)]).toEqual(["owner", "other"]);

  const restart = async () => {
    second.stop();
    await expect(async () => {
      second = await startApp({ root: second.folder, data: second.data });
    }).toPass();
  };
  await restart();
  expect(await whoAt(second)).toBe("other");

  const file = path.join(second.data, "accounts/sessions.json");
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(/"expiresAt":\d+/, `"expiresAt":${Date.now()}`));
  await restart();
  expect(await whoAt(second)).toBeUndefined();
  second.stop();
});

test("dev asks for the same login, for Vite's files and socket too, and keeps it when the config loses it", async ({
  page,
}) => {
  const dev = await startWithAccounts({ mode: "dev", files: FILES });
  const connects = (headers) => {
    const upgrade = { connection: "upgrade", upgrade: "websocket", "sec-websocket-protocol": "vite-hmr" };
    const handshake = { "sec-websocket-version": "13", "sec-websocket-key": Buffer.alloc(16).toString("base64") };
    return once(http.get(dev.url, { headers: { ...upgrade, ...handshake, ...headers } }), "upgrade").then(
      ([, socket]) => Boolean(socket.destroy()),
      () => false,
    );
  };
  for (const address of ["", "@vite/client", "index.html"]) expect((await clientWith(dev)(address)).status).toBe(401);
  expect((await as(dev, "owner")("@vite/client")).headers.get("cache-control")).toMatch(/^private/);
  expect(await connects({})).toBe(false);
  expect(await connects({ authorization: `Bearer ${dev.users.owner.token}` })).toBe(true);

  await logIn(page, dev, "owner");
  await visit(page, dev.url);
  await expect(page.getByRole("heading")).toHaveText("The app");
  await page.close();

  writeFiles(dev.folder, { "seamwork.yaml": "services: [files]" });
  await expect.poll(dev.output).toContain('has lost "accounts: true"');
  expect((await clientWith(dev)("")).status).toBe(401);
  dev.stop();
});

test("a page of the app cannot reach into the login page by opening it", async ({ page }) => {
  const own = await startWithAccounts();
  await expect(visit(page, own.url)).rejects.toThrow("asks for a login");
  await logIn(page, own, "owner");
  await page.goto(own.url);
  const opened = await page.evaluateHandle(() => ({ window: open("login") }));
  await expect.poll(() => opened.evaluate(({ window }) => window.closed)).toBe(true);
  own.stop();
});
