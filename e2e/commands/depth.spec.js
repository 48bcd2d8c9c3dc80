import { createFolder, page as pageWith } from "../support/folders.js";
import { buildApp } from "../support/product.js";
import { expect, seam, test, visit } from "../support/test.js";

/** The shapes that take the most of the bundler's stack, at a share of the limit. */
function scriptsAt(share) {
  const nested = (count, before, after = "") => `${before.repeat(count * share)}log${after.repeat(count * share)}`;
  const shapes = {
    sum: nested(2000, "log.length + "),
    members: `log${"?.a".repeat(2000 * share)}`,
    branches: `() => { ${nested(2000, "if (log.a) log.b(); else ")} }`,
    calls: nested(1000, "String(", ")"),
    templates: nested(1000, "`${", "}`"),
    callbacks: nested(250, "log.map(() => {", "})"),
  };
  const files = Object.entries(shapes).flatMap(([name, code]) => [
    [`mod/a/b/${name}.js`, `globalThis.${name} = ${code};`],
    [`mod/a/b/ext/html/s/${name}.html`, `<script type="module" src="/mod/a/b/${name}.js"></script><p>${name}</p>`],
  ]);
  return { ...Object.fromEntries(files), "index.html": pageWith(seam("s")) };
}

test("scripts that nest just within the limit are bundled", async () => {
  await buildApp(createFolder(scriptsAt(0.99)), createFolder());
});

const importing = (name) => `<script type="module">import value from "${name}"; value;</script><p>${name}</p>`;
const DEEP = `export default ${"[".repeat(50_000)}${"]".repeat(50_000)};`;
const PACKAGES = {
  "index.js": { deep: DEEP, around: 'export { named as default } from "./inner.js";', sound: "export default 1;" },
  "inner.js": { around: DEEP },
};
const packageFiles = Object.entries(PACKAGES).flatMap(([file, codes]) =>
  Object.entries(codes).flatMap(([name, code]) => [
    [`node_modules/${name}/package.json`, JSON.stringify({ name, type: "module" })],
    [`node_modules/${name}/${file}`, code],
    [`mod/a/b/ext/html/s/${name}.html`, importing(name)],
  ]),
);

for (const mode of ["serve", "dev"]) {
  test(`${mode} names scripts and packages that would end the bundler, and sends the rest`, async ({
    page,
    start,
    reported,
  }) => {
    const app = await start({ ...scriptsAt(3), ...Object.fromEntries(packageFiles) }, { mode });
    await visit(page, app.url);
    await expect(page.locator("p")).toHaveText(["sound"]);
    for (const name of ["sum", "members", "branches", "calls", "templates", "callbacks", "deep/index", "around/inner"])
      await reported(new RegExp(`${name}.js.*nests more than 1000 deep`));
  });
}
