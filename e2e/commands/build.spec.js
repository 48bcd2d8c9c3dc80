import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { startStaticHost } from "seamwork/testing/playwright";
import { example } from "../support/docs.js";
import { createFolder, listFiles, page as pageWith, writeFiles } from "../support/folders.js";
import { buildApp, PROJECT_ROOT, runCommand } from "../support/product.js";
import { expect, seam, test, visit } from "../support/test.js";

const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="3" height="3"/>';
const FILES = {
  "index.html": pageWith(
    `${seam("body/start")}<script>log.push("page")</script><img id="own" src="/dot.svg">`,
    "<style>p { background: url(/mod/acme/a/dot.svg) }</style>",
  ),
  "seamwork.yaml": "use: [dashboard]",
  "public/dot.svg": DOT,
  "mod/acme/a/dot.svg": DOT,
  "mod/acme/a/ext/panels/a.yaml": "name: Open\npath: acme/a\nicon: home",
  "mod/acme/a/view.html": `<script type="module" src="/mod/acme/a/main.js"></script><script>log.push("classic")</script>
    <img src="/mod/acme/a/dot.svg"><img src="/dot.svg"><x-extension :id="'la' + 'te'"></x-extension>`,
  "mod/acme/a/main.js": `log.push("main");
    export const load = (name) => import("/mod/acme/a/" + name);
    export const run = space.extend(import.meta, async function run() { return import.meta.url; });
    export const startWorker = () => new Worker(new URL("worker.js", import.meta.url), { type: "module" });`,
  "mod/acme/a/worker.js": 'const name = "word.js"; postMessage((await import("/mod/acme/a/" + name)).default);',
  "mod/acme/a/word.js": 'export default "word";',
  "mod/acme/a/ext/html/late/x.html": "<p>late</p>",
  "mod/acme/a/ext/js/acme/a/main.js/run/end/x.js": "export default (call) => { call.result += '!'; };",
  "mod/acme/a/ext/skills/s/SKILL.md": "Body",
  "mod/acme/a/ext/skills/s/note.txt": "note",
};

test("a build works under a base, with a policy that has no unsafe-inline for scripts", async ({ page, logged }) => {
  const out = createFolder();
  const output = await buildApp(createFolder(FILES), out, ["--base", "/sub/"]);
  const { contentSecurityPolicy } = JSON.parse(fs.readFileSync(path.join(out, "seamwork-build.json"), "utf8"));
  expect(output).toContain(contentSecurityPolicy);
  expect(contentSecurityPolicy).toMatch(/^script-src 'self' 'unsafe-eval'( 'sha256-\S+')+$/);
  const policy = example("deploying.md#content-security-policy", {
    "script-src 'self' 'unsafe-eval' 'sha256-...'": contentSecurityPolicy,
    "\n": " ",
  });
  const host = await startStaticHost(out, { base: "/sub/", headers: { "content-security-policy": policy } });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

  await visit(page, host.url);
  await expect(page.locator(".space-card x-icon path")).toHaveCount(1);
  await page.getByRole("link", { name: "Open" }).click();
  await expect(page.locator("main p")).toHaveCSS("background-image", `url("${host.url}mod/acme/a/dot.svg")`);
  for (const image of await page.locator("img").all()) await expect(image).toHaveJSProperty("naturalWidth", 3);
  const values = await page.evaluate(async () => {
    const main = await import(["", "mod", "acme", "a", "main.js"].join("/"));
    const { data } = await new Promise((resolve) => main.startWorker().addEventListener("message", resolve));
    const [resource] = (await space.skills.load("s")).resources;
    return [await main.run(), (await main.load("main.js")) === main, data, await (await fetch(resource)).text()];
  });
  expect(values).toEqual([`${host.url}mod/acme/a/main.js!`, true, "word", "note"]);
  await logged(["page", "main", "classic"]);
  expect(errors).toEqual([]);
  host.stop();
});

test("the same tree builds to the same bytes, and a change renames what is under assets/", async () => {
  const build = async (files) => {
    const out = createFolder();
    await buildApp(createFolder(files), out);
    return new Map(listFiles(out).map((name) => [name, fs.readFileSync(path.join(out, name), "utf8")]));
  };
  const first = await build(FILES);
  expect(await build(FILES)).toEqual(first);
  const changed = await build({ ...FILES, "mod/acme/a/ext/skills/s/SKILL.md": "Other" });
  const kept = [...changed.keys()].filter((name) => name.startsWith("assets/") && first.has(name));
  expect(kept).toEqual([expect.stringMatching(/^assets\/seamwork-/)]);
});

test("build prints other findings, and exits 0", async () => {
  const files = {
    "index.html": pageWith(),
    "mod/a/b/ext/skills/s/SKILL.md": "---\nmetadata: [\n---",
    "mod/a/b/ext/js/p/end/x.js": "export const run = 1;",
    "mod/a/b/optional.js": 'export const load = () => import("/mod/c/d/x.js");',
    "mod/a/b/view.html": '<x-extension id="a" /><p></p>',
  };
  const output = await buildApp(createFolder(files), createFolder());
  for (const finding of [
    /SKILL.md:\d is left out/,
    /x.js:1 never runs as a hook/,
    /optional.js:1 imports on demand/,
    /view.html:1 has <x-extension \/>/,
  ]) {
    expect(output).toMatch(finding);
  }
});

test("build refuses a folder that it did not make, and in its own replaces only its own files", async () => {
  const app = createFolder({ "index.html": pageWith(), "mod/a/old/x.txt": "" });
  for (const out of [createFolder({ "mine.txt": "" }), app, path.join(app, "mod/out")]) {
    const before = listFiles(app);
    expect(await runCommand("build", app, "--out", out)).toMatchObject({
      status: 1,
      output: expect.stringContaining(out),
    });
    expect(listFiles(app)).toEqual(before);
  }

  const out = createFolder();
  await buildApp(app, out);
  writeFiles(out, { CNAME: "" });
  const before = listFiles(out);
  writeFiles(app, { "mod/a/old/x.js": "(" });
  await expect(buildApp(app, out)).rejects.toThrow(/does not parse/);
  expect(listFiles(out)).toEqual(before);

  fs.rmSync(path.join(app, "mod"), { recursive: true });
  await buildApp(app, out);
  expect(fs.existsSync(path.join(out, "mod/a"))).toBe(false);
  expect(listFiles(out)).toContain("CNAME");
});

test("the runtime adds at most 10 kB gzipped to Alpine", () => {
  const sizeOf = (name) => gzipSync(fs.readFileSync(path.join(PROJECT_ROOT, name))).length;
  const added = sizeOf("dist/mod/_core/framework/js/initFw.js") - sizeOf("node_modules/alpinejs/dist/cdn.min.js");
  expect(added).toBeLessThanOrEqual(10_000);
});
