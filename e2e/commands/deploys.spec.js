import fs from "node:fs";
import { startApp, startStaticHost } from "seamwork/testing/playwright";
import { createFolder, page as pageWith } from "../support/folders.js";
import { FAULTS, test } from "../support/proxy.js";
import { component, expect, seam, settle, visit } from "../support/test.js";

const at = (name) => `mod/acme/a/${name}`;

/** Whatever of this tree runs or shows adds `word` to the page's `log`. */
function tree(word) {
  const push = `log.push("${word}")`;
  return {
    // This brings the markup of the component along, so that only its script is still to come.
    "index.html": pageWith(`<div x-ignore>${component(`/${at("classic.html")}`)}</div>`),
    [at("view.html")]: `<script type="module">${push}</script>`,
    [at("classic.html")]: `<script>${push}</script>`,
    [at("ext/html/s/x.html")]: `<i x-init='${push}'></i>`,
    [at("ext/js/point/x.js")]: `export default () => { ${push} };`,
    [at("ext/skills/s/SKILL.md")]: word,
    [at("script.js")]: `${push}; export {};`,
    [at("data.json")]: JSON.stringify(word),
    [at("read.js")]: 'export const read = async () => (await fetch(new URL("./data.json", import.meta.url))).json();',
  };
}

const show = (markup) => `document.getElementById("stage").innerHTML = ${JSON.stringify(markup)}`;
/** Each way in which a page can come to need more of its version. Those that are calls keep their errors to themselves. */
const NEEDS = {
  component: show(component(`/${at("view.html")}`)),
  "classic script": show(component(`/${at("classic.html")}`)),
  seam: show(seam("s")),
  hook: 'space.extensions.call("point").catch(() => {})',
  skill: 'space.skills.load("s").then(({ body }) => log.push(body), () => {})',
  import: `import("/${at("script.js")}").then(() => {}, () => {})`,
  JSON: "reader.read().then((word) => log.push(word), () => {})",
};

const apps = {};

test.beforeAll(async () => {
  for (const mode of ["serve", "build"]) {
    const [old, next] = await Promise.all(["old", "new"].map((word) => startApp({ mode, files: tree(word) })));
    apps[mode] = { old, next };
  }
});
test.afterAll(() => {
  for (const app of Object.values(apps).flatMap(Object.values)) app.stop();
});

/** A tab for each need, so that none is helped by what another has found out. */
async function openTabs(context, gateway, app) {
  gateway.target = app.url;
  const tabs = [];
  for (const [name, need] of Object.entries(NEEDS)) {
    const page = await context.newPage();
    await visit(page, gateway.url);
    await page.evaluate(async () => Object.assign(globalThis, { reader: await import("/mod/acme/a/read.js") }) && 0);
    tabs.push({ name, need, page });
  }
  return tabs;
}

async function expectToGoOn(tabs) {
  for (const { name, need, page } of tabs) {
    await page.evaluate(need);
    await expect.poll(() => page.evaluate(() => log), name).toEqual(["old"]);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
}

async function expectToOfferReload(tabs, gateway) {
  for (const { name, need, page } of tabs) {
    await page.clock.install();
    await page.evaluate(need);
    await expect(page.getByRole("alert"), name).toContainText("This app has been updated.");
    expect(await page.evaluate(() => log), name).toEqual([]);
  }

  const { page } = tabs.at(-1);
  await settle(page);
  const requests = [];
  gateway.faultFor = (path) => void requests.push(path);
  await page.clock.fastForward("10:00");
  await settle(page);
  expect(requests, "Nothing is tried again").toEqual([]);

  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Reload" }).click()]);
  await page.evaluate(NEEDS.component);
  await expect.poll(() => page.evaluate(() => log)).toEqual(["new"]);
}

test("old tabs go on where a new build is copied over the old one", async ({ context, gateway }) => {
  const folder = createFolder();
  const host = await startStaticHost(folder);
  fs.cpSync(apps.build.old.out, folder, { recursive: true });
  const tabs = await openTabs(context, gateway, host);
  fs.cpSync(apps.build.next.out, folder, { recursive: true });
  await expectToGoOn(tabs);
  host.stop();
});

test("old tabs go on after serve is restarted on the same tree", async ({ context, gateway, start }) => {
  const tabs = await openTabs(context, gateway, apps.serve.old);
  gateway.target = (await start({}, { files: undefined, root: apps.serve.old.folder })).url;
  await expectToGoOn(tabs);
});

for (const [mode, title] of [
  ["serve", "serve is restarted on a changed tree"],
  ["build", "a new build takes the place of the old one"],
]) {
  test(`old tabs offer a reload, and run nothing new, after ${title}`, async ({ context, gateway, reported }) => {
    const tabs = await openTabs(context, gateway, apps[mode].old);
    gateway.target = apps[mode].next.url;
    await expectToOfferReload(tabs, gateway);
    await reported(/no longer published/);
  });
}

test("so they do on a host that answers a missing file with index.html", async ({ context, gateway, reported }) => {
  const tabs = await openTabs(context, gateway, apps.build.old);
  const index = fs.readFileSync(`${apps.build.next.out}/index.html`);
  gateway.target = apps.build.next.url;
  gateway.faultFor = () => (reply, response) => {
    const page = { status: 200, headers: { "content-type": "text/html" }, body: index };
    FAULTS.none(reply.status === 404 ? page : reply, response);
  };
  await expectToOfferReload(tabs, gateway);
  await reported(/no longer published/);
});
