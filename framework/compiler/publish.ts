import { createHash } from "node:crypto";
import fs from "node:fs";
import { groupBy } from "../core/collections.ts";
import { ADMIN_PAGE, BOOT_SCRIPT, extNameOf, isBuiltInHelp, isInSkill, toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { encodePack, type PackKey, packFile, VERSION_FILE } from "../core/wire.ts";
import { runsServerTools, sharedAgents } from "./agent-tools.ts";
import type { App } from "./app.ts";
import { gatherFacts } from "./facts.ts";
import { listedAgents } from "./listings.ts";
import type { Model, Models } from "./model.ts";
import { createPack, type Linker } from "./pack.ts";
import { PACKAGE_ROOT } from "./package-root.ts";
import { entryFile } from "./page.ts";
import { personalFiles } from "./personal-files.ts";
import type { Plan } from "./plan.ts";
import { facadeOf } from "./script.ts";
import { type Content, type Offer, rootFolder, type Site, versionFolder } from "./site.ts";
import { discoveryFiles } from "./skills/discovery.ts";
import { withRoot } from "./stand-ins.ts";
import { pinImports, readSheet } from "./styles.ts";
import { readSource } from "./text.ts";

/** A model with all that is needed to send it. */
export interface Linked {
  model: Model;
  plan: Plan;
  linker: Linker;
}

/** Files that belong to a version, named from its folder, such as `2/mod/acme/notes/store.js`. */
export type VersionFiles = Map<string, () => string>;

/** Adds a model's packs, and the files that a page must get from its own version, to its scripts. */
export function addVersionFiles(files: VersionFiles, { model, plan, linker }: Linked, models: Models): void {
  const add = (name: string, read: () => string): unknown => files.set(`${model.level}/${name}`, read);
  const addData = (key: PackKey, data: unknown): unknown => add(packFile(key), () => encodePack({ data }));

  for (const [key, contents] of plan.packs) {
    const readCode = files.get(`${model.level}/${packFile(key)}`);
    const data = key === "skills" ? model.skills.index : undefined;
    add(packFile(key), () => encodePack({ ...createPack(model, contents(), linker), data }, readCode?.()));
  }
  for (const [name, read] of personalFiles(model)) add(name, read);
  if (model.app.isInspectable) add(packFile("facts"), () => encodePack({ data: gatherFacts(model, models) }));
  for (const [path, content] of model.skills.contents) addData(`skill:${path}`, content);
  for (const [kind, listing] of model.listings) addData(`files:${kind}`, listing);
  for (const [name, code] of model.scripts.classic) if (!model.scripts.modules.has(`/${name}`)) add(name, () => code);

  // The import map sends `/mod/` here, for stylesheets and JSON too.
  for (const file of model.tree.files.values()) {
    if (file.path.endsWith(".css")) add(file.path.slice(1), () => pinnedSheet(model, file));
    else if (file.path.endsWith(".json")) add(file.path.slice(1), () => readSource(file.location, file.path, []));
  }
}

function pinnedSheet(model: Model, file: TreeFile): string {
  const { text, imports } = readSheet(model, file);
  return imports.length > 0 ? pinImports(model, text, file.path, "../".repeat(file.path.split("/").length - 2)) : text;
}

export function contentHash(texts: Iterable<string>): string {
  const hash = createHash("sha256");
  for (const text of texts) hash.update(text).update("\0");
  return hash.digest("hex").slice(0, 12);
}

/** The runtime has a name of its own, so that it stays cached from one version of the tree to the next. */
export function runtimeOf(app: App): { name: string; code: string } {
  const name = app.isInspectable ? "/inspectable.js" : BOOT_SCRIPT;
  const code = fs.readFileSync(`${PACKAGE_ROOT}/dist${name}`, "utf8");
  return { name: `assets/seamwork-${contentHash([code])}.js`, code };
}

/** Everything but the pages. `models` starts with the whole tree, which has the stable addresses. */
export function createSite(models: Models, version: string, versionFiles: VersionFiles): Site {
  const [whole] = models;
  const { app } = whole;
  const files: Site["files"] = new Map();
  const runtime = runtimeOf(app);

  // First, so that an app's own file in `public/` takes the place of any of these.
  if (app.config.skills.publish) for (const [name, make] of discoveryFiles(whole)) files.set(name, make);
  for (const { origin, siteFolder, files: resources } of whole.skills.found.values()) {
    if (origin) for (const [name, location] of resources) files.set(siteFolder + name, { location });
  }
  for (const [path, location] of app.publicFiles) if (!path.startsWith("/mod/")) files.set(path.slice(1), { location });
  for (const model of models) {
    for (const page of model.pages)
      for (const [path, location] of page.extraFiles) files.set(path.slice(1), { location });
    files.set(rootFolder(version, model.level) + VERSION_FILE, JSON.stringify(version));
  }
  addStableFiles(files, whole, whole.tree.files.values(), version);
  for (const [name, read] of versionFiles)
    files.set(versionFolder(version) + name, () => inVersion(name, read(), app.base, version));
  files.set(runtime.name, runtime.code);

  const extensions = new Map(models.map((model) => [model.level, listExtensions(model)]));
  const { hosts, services } = app.config;
  const hasAdminPage = app.pages.has(ADMIN_PAGE);
  return {
    base: app.base,
    version,
    hosts,
    services,
    settings: app.config,
    hasAdminPage,
    offer: offerOf(whole),
    files,
    extensions,
  };
}

/** The text of one of `VersionFiles`, once the version is known. */
export function inVersion(name: string, text: string, base: string, version: string): string {
  return withRoot(text, base + versionFolder(version) + name.slice(0, name.indexOf("/") + 1));
}

/** Adds what these files of a tree answer at their `/mod/...` addresses. */
export function addStableFiles(
  files: Site["files"],
  model: Model,
  treeFiles: Iterable<TreeFile>,
  version: string,
): void {
  for (const { path, source, location } of treeFiles) {
    files.set(path.slice(1), () => stableContent(model, path, version));
    // An agent reads a skill's resources as they are written.
    if (source !== path && source.endsWith(".ts") && isInSkill(path)) files.set(source.slice(1), { location });
  }
}

export function offerOf({ app, skills: { index, found }, listings }: Model): Offer | undefined {
  if (!app.config.services.some((service) => ["mcp", "skills_api", "a2a"].includes(service))) return undefined;
  const agents = listedAgents(listings).map(({ data }) => data);
  const shared = runsServerTools(app.config) ? sharedAgents(app.layers, app.disabled) : [];
  return { skills: { index, found }, tags: app.sources.choices?.defaults ?? [], agents, sharedAgents: shared };
}

function stableContent(model: Model, path: string, version: string): Content {
  const file = model.tree.files.get(path);
  const script = model.scripts.modules.get(path);
  if (script && !model.scripts.asWritten.has(path)) {
    return facadeOf(script, model.app.base + rootFolder(version, model.level) + toAddress(entryFile(path)));
  }
  if (file && path.endsWith(".css") && !isInSkill(path)) return readSheet(model, file).text;
  return { location: file?.location ?? "" };
}

export function listExtensions({ tree, seams }: Model): Map<string, string[]> {
  const contributions = [...seams.values()].flat();
  const paths = new Set([...contributions, ...tree.files.keys()]);
  return groupBy(paths, (path) => (isBuiltInHelp(path) ? undefined : extNameOf(path)?.replace(/\/?[^/]*$/, "")));
}
