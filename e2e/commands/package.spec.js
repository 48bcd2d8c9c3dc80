// These install the package as a user would, outside the checkout, and so need the npm registry or its cache.
import { exec } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { publint } from "publint";
import { startProgram, startStaticHost } from "seamwork/testing/playwright";
import { testLaunchOptions } from "../../scripts/chromium.mjs";
import { example, examplesOf } from "../support/docs.js";
import { createFolder, writeFiles } from "../support/folders.js";
import { PROJECT_ROOT } from "../support/product.js";
import { expect, test, visit } from "../support/test.js";
import { IS_THOROUGH } from "../support/thorough.js";

test.describe.configure({ mode: "serial", timeout: 300_000 });

/** Without what npm and Playwright have set for this project's own run. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local)|TEST_|PW|FORCE_COLOR)/.test(name),
    ),
  ),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  NO_COLOR: "1",
};

async function sh(command, cwd, more) {
  const run = promisify(exec)(command, { cwd, env: { ...env, ...more } });
  const { stdout } = await run.catch((error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)));
  return stdout;
}

function startIn(folder, command) {
  return startProgram(path.join(folder, "node_modules/seamwork/dist/cli/main.js"), [command, "--port", "0"], {
    cwd: folder,
    env,
  });
}

async function pack(folder) {
  const destination = createFolder();
  await sh(`npm pack --ignore-scripts --pack-destination "${destination}"`, folder);
  return path.join(destination, fs.readdirSync(destination)[0]);
}

async function commitAll(folder) {
  await sh("git init -q && git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm Test", folder);
  return `git+${pathToFileURL(folder)}`;
}

let tarball;
let app;
test.beforeAll(async () => {
  tarball = await pack(PROJECT_ROOT);
  app = createFolder();
});

test("publint finds nothing in the tarball", async () => {
  const { messages } = await publint({
    pack: { tarball: new Uint8Array(fs.readFileSync(tarball)).buffer },
    strict: true,
  });
  expect(messages).toEqual([]);
});

test("the tutorial works, word for word, in an empty folder", async ({ page }) => {
  // From a clone, the first command has nothing to install. The app gets a tarball either way.
  const SEAMWORK = IS_THOROUGH ? tarball : PROJECT_ROOT;
  let dev;
  for (const { file, code } of examplesOf("tutorial.md")) {
    if (file) writeFiles(app, { [file]: code });
    else if (code !== "npm start\n") await sh(`set -e\n${code}`, app, { SEAMWORK });
    else {
      expect(JSON.parse(fs.readFileSync(path.join(app, "package.json"), "utf8")).scripts.start).toBe("seamwork dev");
      dev = await startIn(app, "dev");
      await visit(page, dev.url);
    }
  }

  const skills = () => page.evaluate(async () => (await space.skills.catalog()).skills.map(({ id }) => id));
  async function useCounter() {
    expect(await skills()).toEqual([]);
    await page.getByRole("link", { name: "Counter" }).click();
    await page.getByRole("button", { name: "Add ten" }).click();
    await expect(page.locator("h1")).toHaveText("Count: 20");
    await page.getByRole("banner").getByRole("button", { name: "Reset" }).click();
    await expect(page.locator("h1")).toHaveText("Count: 0");
    expect(await skills()).toEqual(["counting"]);
  }
  await useCounter();
  const seamFolder = path.join(app, "mod/me/extras/ext/html/me/counter/action");
  fs.renameSync(`${seamFolder}s`, seamFolder);
  await expect(page.getByRole("button", { name: /Add ten|Reset/ })).toHaveCount(0);
  await expect.poll(dev.output).toMatch(/ten.html:1 never shows.*Did you mean "me\/counter\/actions"/);
  fs.renameSync(seamFolder, `${seamFolder}s`);
  await page.goto("about:blank");
  dev.stop();

  for (const host of [await startIn(app, "serve"), await startStaticHost(path.join(app, "build"))]) {
    await visit(page, host.url);
    await useCounter();
    host.stop();
  }
});

test("the scaffolds put working files in the right places", async ({ page, logged }) => {
  await sh(
    `set -e
    npx seamwork new module acme/to-do
    npx seamwork new contribution acme/to-do/actions --module me/extras
    npx seamwork new hook acme/to-do/store.js/add/start --module me/extras --name watch
    npx seamwork new skill planning --module acme/to-do
    npm run check`,
    app,
  );
  const dev = await startIn(app, "dev");
  await page.addInitScript(() => Object.assign(console, { log: (...parts) => log.push(parts) }));
  await visit(page, dev.url);
  await page.getByRole("link", { name: "To do" }).click();
  await page.getByRole("button", { name: "Count: 0" }).click();
  await expect(page.locator("main")).toContainText(/Count: 1.*Hello from me\/extras/s);
  await logged([["acme/to-do/store.js/add", [1]]]);
  expect((await page.evaluate(() => space.skills.load("planning"))).name).toBe("planning");
  dev.stop();
});

test("space, hook calls, ids and the config have their real types", async () => {
  writeFiles(app, {
    "seamwork.yaml": "use: [dashboard]\nconfig: { size: 3 }",
    "tsconfig.json": example("developing.md#types"),
    "mod/acme/notes/store.ts": "export const save = space.extend(import.meta, function save(_: { text: string }) {});",
    "mod/me/types/ext/js/acme/notes/store.js/save/start/x.ts": example("developing.md#types/2"),
    "mod/me/types/look.css": "",
    "mod/me/types/box.ts":
      'export const box = { open: space.extend(import.meta, "Box/open", (id: string) => ({ id })) };',
    "mod/me/types/use.ts": `import { add } from "/mod/app/hello/store.js";
      import { getTags } from "/mod/_core/framework/js/context.js";
      import { showToast } from "/mod/_core/visual/chrome/toast.js";
      import "./look.css";
      import text from "./look.css?raw";
      type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
      type Add = Seamwork.HookCall<"app/hello/store.js/add/end">;
      type Open = Seamwork.HookCall<"me/types/box.js/Box/open/start">;
      const [size, absent, tags, total] = [space.config.get("size"), space.config.get("other", 0 as number), getTags(), await add(1)];
      export const facts: [
        Same<Add["args"], [amount: number]>, Same<Add["result"], number>, Same<Open["result"], { id: string }>,
        Same<typeof size, number>, Same<typeof absent, number>, Same<typeof tags, string[]>, Same<typeof total, number>,
        Same<keyof Seamwork.Skills, "counting" | "planning">, Seamwork.Seams["me/counter/actions"],
      ] = [true, true, true, true, true, true, true, true, true];
      showToast(space.router.getParam(text + import.meta.env.BASE_URL));
      // @ts-expect-error: no such point
      export type Wrong = Seamwork.Hook<"app/hello/store.js/add">;
      // @ts-expect-error: the result is a number
      export const hook: Seamwork.Hook<"app/hello/store.js/add/end"> = (call) => { call.result = "text"; };
      // @ts-expect-error: an id is text
      space.skills.load(1);`,
  });
  await sh("npm run check", app);
  const schema = JSON.parse(fs.readFileSync(path.join(app, ".seamwork/schema.json"), "utf8"));
  expect([Object.keys(schema.properties), schema.additionalProperties]).toEqual([
    [
      "use",
      "layers",
      "disable",
      "hosts",
      "services",
      "accounts",
      "origin",
      "proxies",
      "skills",
      "web",
      "sandbox",
      "config",
    ],
    false,
  ]);
});

test("installing a module's package, from a tarball or a git URL, is all that it takes", async ({ page }) => {
  const packageOf = (name) =>
    createFolder({
      "package.json": example("apps.md#modules-as-packages", { "acme-notes": name }),
      [`mod/kit/${name}/ext/html/_core/dashboard/content_start/x.html`]: `<p>From ${name}</p>`,
    });
  const dev = await startIn(app, "dev");
  await visit(page, dev.url);
  await sh(`npm install "${await pack(packageOf("packed"))}" "${await commitAll(packageOf("cloned"))}"`, app);
  await expect(page.getByText(/^From /)).toHaveText(["From cloned", "From packed"]);
  dev.stop();
});

test("the example of a test in Vitest passes", async () => {
  writeFiles(app, {
    "mod/acme/notes/view.html": '<x-extension id="acme/notes/toolbar"></x-extension>',
    "mod/acme/notes/ext/html/acme/notes/toolbar/print.html": "<button>Print</button>",
    "mod/acme/notes/toolbar.test.js": example("testing.md#in-vitest"),
  });
  expect(await sh("npm test -- toolbar", app)).toMatch(/Test Files +1 passed/);
});

test("the Playwright fixture starts the app, logs in, and fails a test on a diagnostic", async () => {
  const { version } = JSON.parse(
    fs.readFileSync(path.join(PROJECT_ROOT, "node_modules/@playwright/test/package.json"), "utf8"),
  );
  writeFiles(app, {
    "playwright.config.js": `export default { testDir: "e2e", reporter: "json", use: { launchOptions: ${JSON.stringify(testLaunchOptions)} } };`,
    "e2e/app.spec.js": example("testing.md#in-playwright"),
    "e2e/reports.spec.js": `import { test, visit } from "seamwork/testing/playwright";
      const fail = (page) => page.evaluate(() => space.report({ severity: "warning", file: "/a", message: "failed." }));
      test("unexpected", async ({ page }) => { await visit(page); await fail(page); });
      test("expected", async ({ page, reported }) => { await visit(page); await fail(page); await reported(/failed/); });`,
  });
  await sh(`npm install --save-dev @playwright/test@${version}`, app);
  async function results(name) {
    const { suites } = JSON.parse(await sh(`npx playwright test ${name} || true`, app));
    return suites.flatMap(({ specs }) => specs.map(({ title, ok }) => [title, ok]));
  }
  expect(await results("e2e/")).toEqual([
    ["the dashboard shows", true],
    ["unexpected", false],
    ["expected", true],
  ]);

  writeFiles(app, {
    "seamwork.yaml": "use: [dashboard]\naccounts: true",
    "e2e/accounts.spec.js": example("accounts.md#testing"),
  });
  expect(await results("e2e/accounts")).toEqual([["the owner sees the dashboard", true]]);
});

test("from a git URL, a new app runs, checks, tests and builds", async ({ page }) => {
  test.skip(!IS_THOROUGH, "It installs everything twice, and builds the package.");
  const names = (await sh("git ls-files -z --cached --others --exclude-standard", PROJECT_ROOT)).split("\0");
  const present = names.filter((name) => name && fs.existsSync(path.join(PROJECT_ROOT, name)));
  const repository = createFolder(
    Object.fromEntries(present.map((name) => [name, fs.readFileSync(path.join(PROJECT_ROOT, name))])),
  );
  const tools = createFolder({ "package.json": "{}" });
  await sh(`npm install "${await commitAll(repository)}" && npx seamwork new app my-app`, tools);

  const folder = path.join(createFolder(), "moved");
  fs.renameSync(path.join(tools, "my-app"), folder);
  // As in a checkout of the app, which has none of the files that git ignores.
  const output = await sh("rm -r .seamwork && npm install && npm run build && npm run check && npm test", folder);
  expect(output).toMatch(/Test Files +1 passed/);
  for (const command of ["dev", "serve"]) {
    const server = await startIn(folder, command);
    await visit(page, server.url);
    await expect(page.locator(".space-card x-icon path")).toHaveCount(1);
    await page.goto("about:blank");
    server.stop();
  }
});
