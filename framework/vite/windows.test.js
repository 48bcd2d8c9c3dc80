// Runs the Node side with `path.win32`, over the real disk seen as the drives C: and D:.
import os from "node:os";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadApp } from "../compiler/app.ts";
import { check } from "../compiler/checks/index.ts";
import { inputsOf, isInput } from "../compiler/inputs.ts";
import { createModels } from "../compiler/model.ts";
import { claimOutput, writeOutput } from "../compiler/output.ts";
import { nameWithin } from "../compiler/scan.ts";
import { writeTypes } from "../compiler/types.ts";
import { openHome } from "../home/home.ts";
import { DiskVolume } from "../server/files/disk-volume.ts";
import { explainBundlerError } from "./bundler-errors.ts";
import { portableId } from "./ids.ts";
import { resolvePlugin } from "./resolve.ts";
import { Session } from "./session.ts";

const { disk, onDriveC, slashed } = await vi.hoisted(async () => ({
  disk: (await import("node:module")).createRequire(import.meta.url)("node:fs"),
  onDriveC: (location) => `C:${location.replaceAll("/", "\\")}`,
  slashed: (location) => location.replaceAll("\\", "/"),
}));

vi.mock("node:path", async (original) => {
  const { win32 } = await original();
  return { ...win32, default: win32 };
});
vi.mock("node:fs", () => {
  const toReal = (value) => (typeof value === "string" && /^[CD]:[\\/]/i.test(value) ? slashed(value.slice(2)) : value);
  function translate(module) {
    const functions = Object.entries(module).filter(([, value]) => typeof value === "function");
    const translated = functions.map(([name, run]) => [name, (...args) => run(...args.map(toReal))]);
    return { ...module, ...Object.fromEntries(translated) };
  }
  const realpathSync = (location) => location.slice(0, 2) + disk.realpathSync(toReal(location)).replaceAll("/", "\\");
  return { default: { ...translate(disk), promises: translate(disk.promises), realpathSync } };
});
vi.mock("vite", async (original) => ({ ...(await original()), normalizePath: slashed }));
vi.mock("../compiler/package-root.ts", () => ({
  PACKAGE_ROOT: onDriveC(disk.realpathSync(`${import.meta.dirname}/../..`)),
}));

/** A new folder with these files, as Windows would name it. */
function folderWith(files = {}) {
  const folder = disk.mkdtempSync(`${os.tmpdir()}/seamwork-`);
  onTestFinished(() => disk.rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    disk.mkdirSync(`${folder}/${name}`.replace(/[^/]*$/, ""), { recursive: true });
    disk.writeFileSync(`${folder}/${name}`, text);
  }
  return onDriveC(folder);
}

const onDisk = (location) => slashed(location.slice(2));

/** Vite gives its folders and ids with forward slashes. */
function sessionFor(files) {
  const root = slashed(folderWith({ "index.html": "", ...files }));
  const session = new Session();
  const config = { root, base: "/", command: "serve", publicDir: `${root}/public`, cacheDir: `${root}/.vite` };
  session.config = { ...config, assetsInclude: () => false };
  session.load();
  return session;
}

test("a place is named from its folder whatever its slashes and letter case, and not from another drive", () => {
  expect(nameWithin("C:\\App", "c:/app/mod\\a.js")).toBe("mod/a.js");
  for (const outside of ["D:\\App\\a.js", "C:\\Apple\\a.js", "C:\\App\\..\\a.js", "\\\\host\\share\\App\\a.js"])
    expect(nameWithin("C:\\App", outside)).toBeUndefined();
});

test("an app with a package and a layer on another drive compiles to paths with forward slashes", () => {
  const layer = folderWith({ "mod/acme/a/ext/html/s/top.html": "top" }).replace("C:", "D:");
  const root = folderWith({
    "index.html": '<x-extension id="s"></x-extension>',
    "package.json": '{"dependencies": {"@acme/kit": "1"}}',
    "node_modules/@acme/kit/package.json": '{"seamwork": true}',
    "node_modules/@acme/kit/mod/acme/kit/ext/html/s/kit.html": "kit",
    "mod/acme/a/ext/html/s/own.html": '<img src="../../../dot.png">',
    "mod/acme/a/dot.png": "",
    "public/icons/a.svg": "",
    ".claude/skills/ship/SKILL.md": "---\r\ndescription: Ship it\r\n---\r\nBody",
  });
  const models = createModels(loadApp({ root, layers: [layer], purpose: "dev" }));
  const [{ app, seams, components, skills }] = models;
  expect(check(models)).toEqual([]);
  expect(seams.get("s")).toEqual(
    ["kit/ext/html/s/kit", "a/ext/html/s/own", "a/ext/html/s/top"].map((name) => `/mod/acme/${name}.html`),
  );
  expect(components.get("/mod/acme/a/ext/html/s/own.html").html).toBe('<img src="/mod/acme/a/dot.png">');
  expect([...app.publicFiles.keys()]).toEqual(["/icons/a.svg"]);
  expect(skills.index.skills.find(({ id }) => id === "ship").description).toBe("Ship it");

  writeTypes(models[0]);
  const { compilerOptions } = JSON.parse(disk.readFileSync(`${onDisk(root)}/.seamwork/tsconfig.json`, "utf8"));
  expect(compilerOptions.paths["/mod/*"].slice(0, 2)).toEqual([`${slashed(layer)}/mod/*`, "./../mod/*"]);
});

test("a backslash in a page's address publishes nothing private", () => {
  const session = sessionFor({ "index.html": '<script src="lib\\.secret.js"></script>', "lib/.secret.js": "" });
  expect([...session.models[0].pages[0].extraFiles]).toEqual([]);
});

test("a change in public/ counts", () => {
  const { models, root, config } = sessionFor({ "public/a.png": "" });
  expect(isInput(inputsOf(models[0].app, config.publicDir), `${root}\\public\\a.png`)).toBe(true);
});

test("imports go through the layers, and never into a data folder", async () => {
  const session = sessionFor({
    "mod/acme/a/main.js": "",
    "helper.js": "",
    "data/seamwork-data.json": "",
    "data/diary.js": "",
  });
  const root = slashed(session.root);
  const context = { resolve: async (specifier) => ({ id: root + specifier.slice(1) }) };
  const resolve = (specifier) => resolvePlugin(session).resolveId.call(context, specifier, `${root}/helper.js`, {});
  const id = `${root}/@seamwork/2/module/mod/acme/a/main.js`;
  for (const specifier of ["/mod/acme/a/main.js", "./mod/acme/a/main.js", `${root}/mod/acme/a/main.js`])
    expect(await resolve(specifier)).toBe(id);
  await expect(resolve("./data/diary.js")).rejects.toThrow("a data folder is never published");
});

test("neither a chunk's name nor a message holds the app's place", () => {
  const session = sessionFor({});
  const id = `${slashed(session.root)}/lib/helper.js`;
  expect(portableId(session.root, id)).toBe("lib/helper.js");
  expect(explainBundlerError(session, new Error(`No loader for ${id}`), id)).toMatchObject({
    file: "lib/helper.js",
    message: "does not compile: No loader for /lib/helper.js",
  });
});

test("a build replaces the files of the one before it", () => {
  const [{ app }] = sessionFor({}).models;
  const out = folderWith();
  for (const name of ["assets/old/a.js", "assets/new/a.js"])
    writeOutput(out, { files: new Map([[name, "code"]]) }, claimOutput(out, app, ""), "");
  expect(disk.readdirSync(`${onDisk(out)}/assets`, { recursive: true }).sort()).toEqual(["new", "new/a.js"]);
  expect(() => claimOutput(`${app.root.toUpperCase()}\\MOD\\out`, app, "")).toThrow("among the app's own files");
});

test("a home's files are written and listed", async () => {
  const home = openHome(new DiskVolume(folderWith(), folderWith()));
  await home.change({ operations: [{ type: "replace", path: "~/notes/a.md", bytes: new Uint8Array(1) }] });
  expect((await home.list({ path: "~/", recursive: true })).paths).toEqual(["~/notes/", "~/notes/a.md"]);
});
