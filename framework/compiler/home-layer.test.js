import path from "node:path";
import { expect, test } from "vitest";
import { createFolder } from "../../e2e/support/folders.js";
import { loadApp } from "./app.ts";
import { inputsOf, isInput } from "./inputs.ts";
import { createModels } from "./model.ts";

const APP = {
  "index.html": "",
  "admin.html": '<meta name="space-max-layer" content="1">',
  "seamwork.yaml": "services: [files]",
  "node_modules/kit/kit.txt": "",
};

function load(files, home) {
  const inHome = Object.entries(home).map(([name, content]) => [`users/local/${name}`, content]);
  return loadApp({ root: createFolder({ ...APP, ...files }), data: createFolder(Object.fromEntries(inHome)) });
}

const pathsIn = ({ tree }) => [...tree.files.keys()].filter((name) => name.startsWith("/mod/acme/")).sort();

test("of a home, only mod/ is watched, and no link there is followed", () => {
  const app = load({}, { "notes.json": "1", "mod/acme/a/notes.json": { link: "../../../notes.json" } });
  const counts = (name) => isInput(inputsOf(app, ""), path.join(app.layers.at(-1).folder, name));
  expect(["mod/acme/a/b.js", "notes.json", "spaces/a/space.yaml"].map(counts)).toEqual([true, false, false]);
  expect(pathsIn(createModels(app)[0])).toEqual([]);
  expect(app.diagnostics).toMatchObject([{ file: "/mod/acme/a/notes.json", message: expect.stringContaining("link") }]);
});

test("a home's module.yaml takes nothing from a page that leaves the home out", () => {
  const app = load(
    { "mod/acme/a/module.yaml": "needs: [router]\nborrows:\n  kit.txt: kit/kit.txt", "mod/acme/a/js/app.js": "" },
    { "mod/acme/a/module.yaml": "only_with:\n  js: not/there", "mod/acme/a/js/mine.js": "" },
  );
  for (const model of createModels(app)) {
    expect(pathsIn(model)).toEqual(["/mod/acme/a/js/app.js", "/mod/acme/a/kit.txt", "/mod/acme/a/module.yaml"]);
    expect(model.tree.files.has("/mod/_core/router/module.yaml")).toBe(true);
  }
});

test("only_with can leave out a whole module", () => {
  const app = load({ "mod/acme/a/module.yaml": "only_with:\n  .: not/there", "mod/acme/a/a.js": "" }, {});
  expect(pathsIn(createModels(app)[0])).toEqual([]);
});

test("nothing is borrowed from a data folder that lies in a package", () => {
  const app = load(
    { "node_modules/kit/data/seamwork-data.json": "", "node_modules/kit/data/users/local/diary.txt": "" },
    { "mod/acme/a/module.yaml": "borrows:\n  loot: kit/data/users" },
  );
  expect(pathsIn(createModels(app)[0])).toEqual(["/mod/acme/a/module.yaml"]);
  expect(app.diagnostics[0].message).toContain("a data folder is never published");
});

test("a script that would crash the parser is named, and a long sound one runs", () => {
  const sum = (terms) => `export default ${"1+".repeat(terms)}1;`;
  const { problems } = createModels(load({}, { "mod/me/a/huge.js": sum(400_000), "mod/me/a/long.js": sum(9000) }))[0]
    .scripts;
  expect([...problems.values()]).toMatchObject([
    { file: "/mod/me/a/huge.js", message: expect.stringContaining("chains more than 10000 terms") },
  ]);
});

test("a home gets nothing from an app that a workspace has linked as a package", () => {
  const app = load(
    { "node_modules/myapp": { link: ".." }, "package.json": "{}", "secret.json": "1" },
    {
      "mod/acme/a/module.yaml": "borrows:\n  loot.json: myapp/secret.json",
      "mod/acme/a/a.js": 'import "myapp/secret.json";',
    },
  );
  const [model] = createModels(app);
  expect(pathsIn(model)).toEqual(["/mod/acme/a/a.js", "/mod/acme/a/module.yaml"]);
  expect(model.scripts.problems.get("/mod/acme/a/a.js").message).toContain("is not installed");
});
