import path from "node:path";
import { runProgram, startApp, startProgram, startStaticHost } from "seamwork/testing/playwright";
import { example } from "../support/docs.js";
import { createFolder, page as pageWith } from "../support/folders.js";
import { PROJECT_ROOT } from "../support/product.js";
import { expect, seam, test, visit } from "../support/test.js";

const VITE = path.join(PROJECT_ROOT, "node_modules/vite/bin/vite.js");

const FILES = {
  "node_modules/seamwork": { link: PROJECT_ROOT },
  "documented.ts": example("commands.md#the-vite-plugin"),
  "vite.config.mjs": `import documented from "./documented.ts";
    const own = {
      name: "own",
      resolveId: (id) => (id === "virtual:word" ? "\\0word" : null),
      load: (id) => (id === "\\0word" ? "export default 'virtual'" : null),
      transform: (code, id) => (id.endsWith("/mod/acme/a/main.js") ? code.replace("__SWAP__", "'swapped'") : null),
      transformIndexHtml: () => [{ tag: "meta", attrs: { name: "own", content: "tag" } }],
    };
    export default {
      base: "/sub/",
      plugins: [...documented.plugins, own],
      define: { __DEFINED__: "'defined'" },
      resolve: { alias: { "@": import.meta.dirname + "/mod/acme/a" } },
    };`,
  "seamwork.yaml": "layers: [top]",
  "index.html": pageWith(seam("s")),
  "mod/acme/a/ext/html/s/x.html": '<script type="module" src="/mod/acme/a/main.js"></script><p x-text="words"></p>',
  "mod/acme/a/main.js": `import word from "virtual:word"; import layer from "@/layer.js";
    globalThis.words = [word, layer, __DEFINED__, __SWAP__, import.meta.env.BASE_URL];`,
  "mod/acme/a/layer.js": "export default 'low';",
  "top/mod/acme/a/layer.js": "export default 'high';",
};

const WAYS = {
  vite: (folder) => startProgram(VITE, ["--port", "0"], { cwd: folder }),
  "vite build": async (folder) => {
    expect(await runProgram(VITE, ["build"], { cwd: folder })).toMatchObject({ status: 0 });
    return startStaticHost(path.join(folder, "dist"), { base: "/sub/" });
  },
  "seamwork dev": (folder) => startApp({ mode: "dev", root: folder }),
  "seamwork serve": (folder) => startApp({ mode: "serve", root: folder }),
  "seamwork build": (folder) => startApp({ mode: "build", root: folder }),
};

for (const [command, start] of Object.entries(WAYS)) {
  test(`${command} uses the app's own Vite config and plugins`, async ({ page }) => {
    const app = await start(createFolder(FILES));
    await visit(page, app.url);
    await expect(page.locator("p")).toHaveText("virtual,high,defined,swapped,/sub/");
    await expect(page.locator("meta[name=own]")).toHaveCount(1);
    app.stop();
  });
}

test("dev converts every package before the first runs, however slow it is to find them, and so never reloads", async ({
  page,
  start,
  logged,
}) => {
  const packageOf = (name, code) => ({
    [`node_modules/${name}/package.json`]: JSON.stringify({ name, version: "1.0.0", type: "module", main: "x.js" }),
    [`node_modules/${name}/x.js`]: code,
  });
  const app = await start(
    {
      // The two share a part, so the second changes how the first is converted.
      ...packageOf("part", "export const made = [];"),
      ...packageOf("early", 'import { made } from "part"; made.push("early"); log.push(made.join());'),
      ...packageOf("late", 'import { made } from "part"; made.push("late"); log.push(made.join());'),
      "mod/acme/a/early.js": 'import "early";',
      "mod/acme/a/late.js": 'import "late";',
      "vite.config.js": `import { setTimeout } from "node:timers/promises";
        let delay;
        const handler = (id) => (id.endsWith("/late.js") ? (delay ??= setTimeout(2000)) : undefined);
        export default { plugins: [{ name: "slow", enforce: "pre", resolveId: { order: "pre", handler } }] };`,
    },
    { mode: "dev" },
  );
  await visit(page, app.url);
  for (const name of ["early", "late"]) await page.evaluate((each) => import(`/mod/acme/a/${each}.js`), name);
  await logged(["early", "early,late"]);
});
