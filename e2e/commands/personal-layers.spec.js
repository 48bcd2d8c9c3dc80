import fs from "node:fs";
import { expect, test } from "@playwright/test";
import { visit } from "seamwork/testing/playwright";
import { as, logIn, manage, startWithAccounts, writeHome } from "../support/accounts.js";
import { page as pageWith, writeFiles } from "../support/folders.js";
import { seam } from "../support/test.js";

const FILES = {
  "index.html": pageWith(seam("main")),
  "mod/acme/a/word.js": "export default 'app';",
  "mod/acme/a/store.js": `import word from "./word.js";
    export const state = { word };
    export const greet = space.extend(import.meta, function greet() { return "hello"; });`,
  "mod/acme/a/ext/html/main/a.html": '<script type="module" src="/mod/acme/a/store.js"></script><p>app</p>',
};

/** A module that shows `word`, adds it to the greeting, and has a skill and a view of that name. */
const moduleFor = (word) => ({
  [`mod/${word}/x/ext/html/main/b.html`]: `<script type="module" src="/mod/${word}/x/main.js"></script><p>${word}</p>`,
  [`mod/${word}/x/main.js`]: `import { state } from "/mod/acme/a/store.js"; state.${word} = "SECRET";`,
  [`mod/${word}/x/ext/js/acme/a/store.js/greet/end/a.js`]: `export default (call) => { call.result += " ${word}"; };`,
  [`mod/${word}/x/ext/skills/${word}/SKILL.md`]: "SECRET",
  [`mod/${word}/x/view.html`]: "SECRET",
});

async function writeGroup(app, files) {
  for (const [name, body] of Object.entries(files))
    expect((await as(app, "owner")(`api/groups/team/files/${name}`, { method: "PUT", body })).ok).toBe(true);
}

/** Opens the app as a user, and gives what their page has and the addresses that it has fetched. */
async function look(browser, app, name) {
  const page = await (await browser.newContext()).newPage();
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  await logIn(page, app, name);
  await visit(page, app.url);
  await expect(page.locator("x-extension#main")).toHaveAttribute("data-space-extension-ready");
  const seen = await page.evaluate(async () => {
    const { greet, state } = await import("/mod/acme/a/store.js");
    const { skills } = await space.skills.catalog();
    for (const { id } of skills) await space.skills.load(id);
    return {
      shown: [...document.querySelectorAll("#main p")].map((p) => p.textContent),
      greeting: await greet(),
      state,
      skills: skills.map(({ id }) => id),
      reported: space.diagnostics.map(({ file, message }) => `${file} ${message}`),
    };
  });
  await page.context().close();
  return { ...seen, urls };
}

for (const mode of ["serve", "dev"]) {
  test(`in ${mode}, each person gets the app, their groups' layers and their home, and nobody else's by any address`, async ({
    browser,
  }) => {
    const app = await startWithAccounts({ mode, files: FILES });
    await writeGroup(app, { ...moduleFor("team"), "mod/acme/a/ext/html/main/a.html": "<p>replaced</p>" });
    await writeHome(as(app, "owner"), moduleFor("own"));

    const owner = await look(browser, app, "owner");
    expect(owner).toMatchObject({
      shown: ["replaced", "team", "own"],
      greeting: "hello team own",
      state: { team: "SECRET", own: "SECRET" },
      skills: ["own", "team"],
      reported: [],
    });
    expect(await look(browser, app, "member")).toMatchObject({ shown: ["replaced", "team"], skills: ["team"] });
    expect(await look(browser, app, "other")).toMatchObject({ shown: ["app"], greeting: "hello", skills: [] });

    const root = owner.urls.find((url) => url.includes("/2/home/")).replace(/home\/.*/, "");
    const pinned = owner.urls.filter((url) => url.startsWith(root));
    expect(pinned.length).toBeGreaterThan(5);
    for (const url of [...pinned, "mod/own/x/view.html", "mod/own/x/main.js", "mod/own/x/ext/skills/own/SKILL.md"]) {
      const own = await as(app, "owner")(url);
      expect([url, own.status, own.headers.get("cache-control")]).toEqual([
        url,
        200,
        expect.stringContaining("private"),
      ]);
      for (const name of ["member", "other", "admin"])
        expect([url, (await as(app, name)(url)).status]).toEqual([url, 404]);
    }
    const lookUp = (name, version) =>
      as(app, name)("api/extensions_load", { json: { patterns: ["html/main/*.html"], version } });
    expect(await (await lookUp("owner")).text()).toContain("/mod/own/");
    expect(await (await lookUp("member")).text()).not.toContain("/mod/own/");
    expect((await lookUp("member", root.split("/").at(-3))).status).toBe(410);

    await manage(app, ["group", "remove-member", "team", "owner"]);
    expect((await as(app, "owner")(`${root}mod/team/x/main.js`)).status).toBe(404);
    expect((await look(browser, app, "owner")).shown).toEqual(["app", "own"]);
    app.stop();
  });
}

test("a home may replace a bundled script or be edited by hand, and a faulty one harms only its owner", async ({
  browser,
}) => {
  const app = await startWithAccounts({ files: { ...FILES, "secret.json": '"SECRET"' } });
  await writeHome(as(app, "owner"), { ...moduleFor("own"), "mod/acme/a/word.js": "export default 'home';" });
  expect((await look(browser, app, "owner")).state).toEqual({ word: "home", own: "SECRET" });

  const reaches = ["../../../../owner/mod/own/x/main.js", `${app.data}/accounts/accounts.json`, "/secret.json"];
  const importing = (specifier, n) => [
    `mod/me/x/ext/html/main/${n}.html`,
    `<script type="module">import "${specifier}";</script><p>reached</p>`,
  ];
  await writeHome(as(app, "other"), Object.fromEntries(reaches.map(importing)));
  const prying = await look(browser, app, "other");
  expect([prying.shown, prying.reported.length]).toEqual([["app"], reaches.length]);
  const { modules } = await (await as(app, "admin")("api/users/other/modules")).json();
  expect(modules).toEqual([{ name: "me/x", isOn: true, isBroken: true }]);

  const large = "// filler\n".repeat(2_500_000);
  // In one step, or the server would set about the first two.
  writeFiles(`${app.data}/users/other/large`, { "a.js": large, "b.js": large, "c.js": large });
  fs.renameSync(`${app.data}/users/other/large`, `${app.data}/users/other/mod/me/x/large`);
  await expect
    .poll(async () => (await look(browser, app, "other")).reported, { timeout: 30_000 })
    .toEqual([expect.stringContaining("~/mod is left out: it holds more than 64 MB")]);
  expect(await look(browser, app, "member")).toMatchObject({ shown: ["app"], state: { word: "app" }, reported: [] });
  expect(await (await as(app, "admin")("api/users/other/modules")).json()).toEqual({ modules });

  await writeHome(as(app, "member"), { "mod/me/x/ext/html/mian/a.html": "<p>lost</p>" });
  await as(app, "member")("");
  await expect.poll(app.output, { timeout: 30_000 }).toMatch(/mian.*\(users\/member\)/);
  app.stop();
});

test("a new user with a removed one's name gets none of their versions", async ({ browser }) => {
  const app = await startWithAccounts({ files: FILES });
  await writeHome(as(app, "other"), moduleFor("own"));
  const script = (await look(browser, app, "other")).urls.find((url) => url.includes("/2/home/"));

  await manage(app, ["user", "remove", "other"]);
  await manage(app, ["user", "add", "other", "--password-stdin"], "another password");
  app.users.other.token = (await manage(app, ["user", "token", "other"])).stdout.trim();
  expect((await as(app, "other")(script)).status).toBe(404);
  expect(await (await as(app, "other")("")).text()).not.toContain("/mod/own/");
  app.stop();
});
