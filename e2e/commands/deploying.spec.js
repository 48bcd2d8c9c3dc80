// The set-ups of docs/deploying.md, with the config that the page shows.
import fs from "node:fs";
import path from "node:path";
import { example, runLines, startLines } from "../support/docs.js";
import { createFolder, listFiles, page as pageWith, writeFiles } from "../support/folders.js";
import { freePort, startNginx } from "../support/nginx.js";
import { buildApp, PROJECT_ROOT } from "../support/product.js";
import { component, expect, seam, test, visit } from "../support/test.js";

const ROUNDS = [0, 1, 2, 3, 4, 5];
const FILES = {
  "index.html": pageWith(seam("body/start")),
  "seamwork.yaml": "use: [dashboard]",
  "mod/acme/a/ext/panels/a.yaml": "name: Open\npath: acme/a\nicon: home",
  "mod/acme/a/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="3" height="3"/>',
  "mod/acme/a/view.html": `<script type="module" src="main.js"></script><img src="dot.svg">${component("50% é.html")}`,
  "mod/acme/a/50% é.html": "<p>odd name</p>",
  "mod/acme/a/main.js": `const load = (name) => import("/mod/acme/a/" + name);
    globalThis.greet = space.extend(import.meta, async function greet() { return (await load("word.mjs")).default; });`,
  "mod/acme/a/word.mjs": 'export default "word";',
  "mod/acme/a/ext/js/acme/a/main.js/greet/end/x.js": "export default (call) => { call.result += '!'; };",
  "mod/acme/a/ext/skills/s/SKILL.md": "---\ndescription: A skill\n---\nBody",
  ...Object.fromEntries(
    ROUNDS.flatMap((round) => [
      [`mod/acme/a/ext/html/s${round}/x.html`, `seam ${round},`],
      [`mod/acme/a/part${round}.html`, `part ${round}`],
    ]),
  ),
};

async function useApp(page, url) {
  await visit(page, url);
  await expect(page.locator(".space-card x-icon path")).toHaveCount(1);
  await page.getByRole("link", { name: "Open" }).click();
  await expect(page.getByText("odd name")).toBeVisible();
  await expect(page.locator("img")).toHaveJSProperty("naturalWidth", 3);
  expect(await page.evaluate(() => greet())).toBe("word!");
  expect(await page.evaluate(async () => (await space.skills.load("s")).body)).toBe("Body");
}

test("a static build works under a sub-path behind nginx, and an open page outlives a deploy", async ({
  page,
  mount,
  stage,
}) => {
  const [app, www, port] = [createFolder(FILES), createFolder(), await freePort()];
  const deploy = () => runLines(example("deploying.md#static-files", { "/srv/www": www }), app);
  await deploy();
  const replacements = { "listen 80": `listen 127.0.0.1:${port}`, "/srv/www": www };
  const nginx = await startNginx(example("deploying.md#static-files/2", replacements), port);
  const headers = new Map();
  page.on("response", (response) => headers.set(new URL(response.url()).pathname, response.headers()));

  await useApp(page, `http://127.0.0.1:${port}/app`);
  const assets = [...headers.keys()].filter((name) => name.startsWith("/app/assets/"));
  expect(assets.length).toBeGreaterThan(3);
  for (const name of assets) expect(headers.get(name)["cache-control"], name).toContain("immutable");
  expect(headers.get(assets.find((name) => name.includes("seamwork-")))["content-encoding"]).toBe("gzip");
  expect(headers.get("/app/")["cache-control"]).toBe("no-cache");

  writeFiles(app, { "mod/acme/a/part0.html": "changed" });
  await deploy();
  await mount(component("/mod/acme/a/part0.html"));
  await expect(stage).toHaveText("part 0");
  await page.reload();
  await mount(component("/mod/acme/a/part0.html"));
  await expect(stage).toHaveText("changed");
  nginx.stop();
});

test("two servers on one tree share a page's requests, and it goes on when one is killed", async ({
  page,
  mount,
  stage,
}) => {
  const config = `${example("deploying.md#several-servers/2")}${FILES["seamwork.yaml"]}`;
  const [app, port] = [createFolder({ ...FILES, "seamwork.yaml": config }), await freePort()];
  const lines = example("deploying.md#several-servers", { " --port 4173 &": "", " --port 4174 &": "" });
  const servers = await Promise.all(lines.match(/.+/g).map((line) => startLines(line, app)));
  const [first, second] = servers.map(({ url }) => new URL(url).host);
  const replacements = { "listen 80": `listen 127.0.0.1:${port}`, "127.0.0.1:4173": first, "127.0.0.1:4174": second };
  const nginx = await startNginx(example("deploying.md#several-servers/3", replacements), port);
  const failures = [];
  page.on("response", (response) => response.status() >= 400 && failures.push(response.url()));

  await useApp(page, `http://127.0.0.1:${port}/`);
  const named = await page.request.get(`http://127.0.0.1:${port}/`, { headers: { host: "app.example.com" } });
  expect(named.status()).toBe(200);
  expect(new Set(nginx.upstreams())).toEqual(new Set([first, second]));
  for (const round of ROUNDS) {
    await mount(seam(`s${round}`) + component(`/mod/acme/a/part${round}.html`));
    if (round === 2) servers[0].stop();
    await expect(stage).toHaveText(`seam ${round},part ${round}`);
  }
  await page.goto("about:blank");
  await useApp(page, `http://127.0.0.1:${port}/`);
  expect(nginx.upstreams()).toContain(`${first}, ${second}`);
  expect(failures).toEqual([]);
  expect(fs.existsSync(path.join(app, ".seamwork/data"))).toBe(false);
  nginx.stop();
  servers[1].stop();
});

test("a project with every first-party feature and packages of its own builds to the same bytes in another folder", async () => {
  const project = {
    "node_modules/kit/index.js": 'export const more = () => import("./more.js");',
    "node_modules/kit/more.js": 'export default "more";',
    "node_modules/kit/kit.css": "p { color: red }",
    "common/helper.js": 'export default "helper";',
    ...Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`app/${name}`, text])),
    "app/seamwork.yaml": fs.readFileSync(path.join(PROJECT_ROOT, "seamwork.yaml")),
    "app/helper.js": 'export const all = () => [import("../common/helper.js"), import("kit"), import("kit/kit.css")];',
    "app/mod/acme/a/lazy.js": 'export const load = () => import("../../../helper.js");',
  };
  async function buildIn(folder) {
    const out = createFolder();
    await buildApp(path.join(writeFiles(folder, project), "app"), out);
    return new Map(listFiles(out).map((name) => [name, fs.readFileSync(path.join(out, name))]));
  }
  const [one, other] = await Promise.all([createFolder(), path.join(createFolder(), "further down")].map(buildIn));
  expect([...other.keys()].find((name) => !one.has(name))).toBeUndefined();
  expect([...one.keys()].filter((name) => !one.get(name).equals(other.get(name)))).toEqual([]);
});
