import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { startApp } from "seamwork/testing/playwright";
import { page as pageWith, writeFiles } from "../support/folders.js";
import { component, expect, seam, test, visit } from "../support/test.js";

/** `fetch` would not let a test set `Host`, or see the bytes as they are sent. */
function send(url, headers) {
  return new Promise((resolve, reject) =>
    http.get(url, { headers }, (reply) => resolve(reply.resume())).on("error", reject),
  );
}

for (const mode of ["dev", "serve"]) {
  test.describe(mode, () => {
    let app;
    test.beforeAll(async () => {
      const files = {
        "index.html": pageWith(seam("live", "empty")),
        "seamwork.yaml": "hosts: [app.example]\nlayers: [top]",
        "top/mod/.keep": "",
        "mod/acme/a/ext/html/a/b/x.html": "",
        "mod/acme/b/ext/html/a/b/c#.html": '<i data-order="1"></i>',
        "mod/acme/a/ext/skills/s/SKILL.md": "",
        "mod/acme/a/clip.mp4": "0123456789",
      };
      app = await startApp({ mode, files });
    });
    test.afterAll(() => app.stop());

    test("binds 127.0.0.1, and refuses a foreign Host or Origin", async () => {
      expect(app.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
      const statusWith = async (headers, name = "") => (await send(app.url + name, headers)).statusCode;
      for (const name of ["", "mod/acme/a/clip.mp4", "@vite/client"]) {
        expect(await statusWith({ host: "other.example" }, name)).toBe(403);
        expect(await statusWith({ origin: "https://other.example" }, name)).toBe(403);
      }
      expect(await statusWith({ origin: app.url.slice(0, -1) })).toBe(200);
      expect(await statusWith({ host: "app.example", origin: "https://app.example" })).toBe(200);
    });

    test("answers lookups in the order asked", async ({ request }) => {
      const ask = async (data) => (await request.post(`${app.url}api/extensions_load`, { data })).json();
      const extensions = ["/mod/acme/b/ext/html/a/b/c%23.html", "/mod/acme/a/ext/html/a/b/x.html"];
      const requests = [["html/a/*/*.html"], ["html/a/b/*.html"], ["skills/*/SKILL.md", "../*"]].map((patterns) => ({
        patterns,
      }));
      const found = [[], extensions, ["/mod/acme/a/ext/skills/s/SKILL.md"]];
      expect(await ask({ requests })).toEqual({
        results: requests.map((entry, index) => ({ ...entry, extensions: found[index] })),
      });
      expect(await ask(requests[1])).toEqual({ extensions });
    });

    test("refuses a lookup that is malformed or too large", async ({ request }) => {
      const statusOf = async (data) => (await request.post(`${app.url}api/extensions_load`, { data })).status();
      for (const data of ["{", {}, { requests: [{ patterns: [1] }] }]) expect(await statusOf(data)).toBe(400);
      expect(await statusOf({ patterns: ["x".repeat(2_200_000)] })).toBe(413);
    });

    test("logs nothing for a client that leaves in the middle of its body", async ({ request }) => {
      const url = `${app.url}api/extensions_load`;
      const before = app.output();
      for (const length of [{}, { "content-length": 100 }]) {
        const headers = { "content-type": "application/json", expect: "100-continue", ...length };
        const cut = http.request(url, { method: "POST", headers }).on("error", () => {});
        await once(cut, "continue");
        await new Promise((resolve) => cut.write("{", resolve));
        expect((await request.post(url, { data: { patterns: [] } })).ok()).toBe(true);
        cut.destroy();
      }
      expect((await request.post(url, { data: { patterns: [] } })).ok()).toBe(true);
      expect(app.output()).toBe(before);
    });

    test("sends a part of a media file", async ({ request }) => {
      const reply = await request.get(`${app.url}mod/acme/a/clip.mp4`, { headers: { range: "bytes=2-4" } });
      expect([reply.status(), reply.headers()["content-type"], await reply.text()]).toEqual([206, "video/mp4", "234"]);
    });

    test("picks up a file that is added, changed or deleted, and outlives a bad config", async ({ page }) => {
      const file = "top/mod/new/module/ext/html/live/x.html";
      // In `dev` the page reloads by itself.
      const shows = (text) =>
        expect(async () => {
          if (mode === "serve") await page.reload();
          await expect(page.locator("#live")).toHaveText(text, { timeout: 300 });
        }).toPass({ timeout: 15_000 });

      await visit(page, app.url);
      writeFiles(app.folder, {
        [file]: `<script type="module">globalThis.word = "added"</script><i x-text="word"></i>`,
      });
      await shows("added");
      writeFiles(app.folder, { "seamwork.yaml": "layers: [" });
      await expect.poll(app.output).toMatch(/seamwork.yaml:1 is not valid/);
      expect((await page.request.get(app.url)).ok()).toBe(true);
      writeFiles(app.folder, {
        "seamwork.yaml": "layers: [top]",
        [file]: `<script type="module">globalThis.word = "changed"</script><i x-text="word"></i>`,
      });
      await shows("changed");
      fs.rmSync(path.join(app.folder, "top/mod/new"), { recursive: true });
      await shows("empty");
    });
  });
}

test("serve compresses, and lets browsers keep what is under assets/", async ({ start, request }) => {
  const app = await start({});
  const runtime = app.url + /assets\/seamwork-\w+\.js/.exec(await (await request.get(app.url)).text())[0];
  const { headers } = await send(runtime, { "accept-encoding": "gzip, br" });
  expect(headers).toMatchObject({ "content-encoding": "br", "cache-control": expect.stringContaining("immutable") });
  expect((await send(runtime, { "accept-encoding": "br;q=0, gzip" })).headers["content-encoding"]).toBe("gzip");

  const first = await send(app.url, {});
  expect(first.headers["cache-control"]).toBe("no-cache");
  expect((await send(app.url, { "if-none-match": first.headers.etag })).statusCode).toBe(304);
});

test("a page stays on the version that it booted with, and offers a reload when that is gone", async ({
  page,
  start,
  mount,
  stage,
  reported,
}) => {
  const version = (word) => ({
    "mod/acme/a/view.html": word,
    "mod/acme/a/word.js": `export default "${word}";`,
    "mod/acme/a/ext/html/s/x.html": word,
    "mod/acme/a/ext/html/later/x.html": word,
  });
  const app = await start(version("one"));
  async function deploy(word) {
    writeFiles(app.folder, version(word));
    const served = async () => (await page.request.get(`${app.url}mod/acme/a/ext/html/later/x.html`)).text();
    const html = async () => (await page.request.get(app.url)).text();
    const before = await html();
    await expect.poll(html, { timeout: 15_000 }).not.toBe(before);
    expect(await served()).toBe(word);
  }

  await visit(page, app.url);
  await deploy("two");
  await mount(component("/mod/acme/a/view.html") + seam("s"));
  await expect(stage).toHaveText("oneone");
  expect(await page.evaluate(async () => (await import("/mod/acme/a/word.js")).default)).toBe("one");

  await deploy("three");
  await mount(seam("later"));
  await reported(/no longer published/);
  await page.getByRole("button", { name: "Reload" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await mount(seam("later"));
  await expect(stage).toHaveText("three");
});

test("serve: a fault deep in a package harms only what imports it, and an optional import nothing", async ({
  page,
  start,
  reported,
}) => {
  const faults = {
    optional: 'export const a = () => import("gone");',
    missing: 'import "gone"; export const a = 1;',
    broken: "export const a = ;",
  };
  const files = Object.entries(faults).flatMap(([name, code]) => [
    [`node_modules/${name}/index.js`, 'export * from "./inner.js";'],
    [`node_modules/${name}/inner.js`, code],
    [
      `mod/a/b/ext/html/s/${name}.html`,
      `<script type="module">import { a } from "${name}"; log.push(a);</script><p>${name}</p>`,
    ],
  ]);
  await page.goto(
    (await start({ ...Object.fromEntries(files), "index.html": '<x-extension id="s"></x-extension>' })).url,
  );
  await expect(page.locator("p")).toHaveText(["optional"]);
  await reported(/missing.html.*node_modules\/missing\/inner.js.*"gone"/);
  await reported(/broken.html.*node_modules\/broken\/inner.js/);
});
