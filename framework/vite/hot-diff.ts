import { isDeepStrictEqual } from "node:util";
import type { Component } from "../compiler/component.ts";
import { declaresOnce, findLastingCall } from "../compiler/effects.ts";
import type { Model } from "../compiler/model.ts";
import { createPack, type Linker } from "../compiler/pack.ts";
import { indexOf } from "../compiler/page-output.ts";
import { addressOf } from "../compiler/references.ts";
import type { Script } from "../compiler/script.ts";
import { rootFolder } from "../compiler/site.ts";
import { readSheet } from "../compiler/styles.ts";
import type { Reload, TreeUpdate } from "../core/inspection.ts";
import { INITIALIZE, isInSkill, isScript, toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { DEV_VERSION } from "./dev-site.ts";
import { type Form, toUrl } from "./ids.ts";

const FORMS: Form[] = ["module", "css", "text"];

/** The keys whose values differ, or that only one of the maps has. */
function changedKeys<T>(
  before: Map<string, T>,
  after: Map<string, T>,
  view: (value: T) => unknown = (value) => value,
): string[] {
  const changed = [...before.keys()].filter((key) => !after.has(key));
  for (const [key, value] of after) {
    const earlier = before.get(key);
    if (earlier === value) continue;
    if (earlier === undefined || !isDeepStrictEqual(view(earlier), view(value))) changed.push(key);
  }
  return changed;
}

/** The difference between two models of one level, as a page needs it. */
export class TreeDiff {
  /** Scripts that a page may run again: they need a new address, since a browser runs each address once. */
  readonly swapped: string[];
  readonly #before: Model;
  readonly #after: Model;
  readonly #edited: ReadonlySet<string>;
  /** Script files whose code has changed, or that have come or gone. */
  readonly #scripts: string[];

  /** `edited` holds the locations that have been written to. */
  constructor(before: Model, after: Model, edited: ReadonlySet<string>) {
    this.#before = before;
    this.#after = after;
    this.#edited = edited;
    // An inline script is named by its text, and a change to its line numbers is none.
    const codeOf = (script: Script): string => (script.path === script.owner ? script.name + script.text : "");
    this.#scripts = changedKeys(before.scripts.modules, after.scripts.modules, codeOf);
    this.swapped = this.#scripts.filter((path) => this.#isSwappable(path));
  }

  toUpdate(linker: Linker): TreeUpdate {
    const [before, after] = [this.#before, this.#after];
    const scripts = new Set([...this.#scripts, ...changedKeys(before.scripts.problems, after.scripts.problems)]);
    const components = this.#changedComponents(scripts);
    const present = components.flatMap((path) => after.components.get(path) ?? []);
    const points = this.#changedPoints(scripts);
    const needed = [
      ...scripts,
      ...present.flatMap((component) => component.scripts),
      ...points.flatMap((point) => after.tree.hooks.get(point)?.map(({ path }) => path) ?? []),
    ];
    const styles = [
      ...changedKeys(before.styles, after.styles),
      ...present.flatMap((component) => [...component.styles.keys()]),
    ];
    const contents = {
      seams: new Set(changedKeys(before.seams, after.seams)),
      hooks: new Set(points),
      components: new Set(present.map(({ path }) => path)),
      styles: new Set(styles.filter((key) => after.styles.has(key))),
      scripts: new Set(needed.filter((path) => after.scripts.modules.has(path))),
    };

    const files = this.#changedFiles();
    return {
      level: after.level,
      index: indexOf(after),
      pack: createPack(after, contents, linker),
      removedComponents: components.filter((path) => !after.components.has(path)),
      sheets: files.filter(({ path }) => path.endsWith(".css")).map(({ path }) => [path, this.#sheetText(path)]),
      hasSkillChanges: !isDeepStrictEqual(before.skills, after.skills),
      kinds: changedKeys(before.listings, after.listings),
      reloads: [
        ...this.#pageReloads(points),
        ...this.#lastingEffects(components),
        ...files.flatMap((file) => this.#reloadFor(file)),
      ],
    };
  }

  /** A hook or an inline script, as long as nothing holds on to its exports. */
  #isSwappable(path: string): boolean {
    const model = this.#after.scripts.modules.has(path) ? this.#after : this.#before;
    if (model.scripts.modules.get(path)?.owner !== path) return true;
    if (!/^\/mod\/[^/]+\/[^/]+\/ext\/js\//.test(path)) return false;
    const importers = [...this.#before.scripts.modules.values()].map((script) => script.imports);
    const users = [...this.#before.components.values(), ...this.#before.pages].map((user) => user.scripts);
    return ![...importers, ...users].some((paths) => paths.includes(path));
  }

  /** A change to a style's text alone is not among these, since that needs no remount. */
  #changedComponents(scripts: Set<string>): string[] {
    const view = ({ html, styles, scripts: paths, classic, problems }: Component): unknown => [
      html,
      [...styles.keys()],
      paths,
      classic,
      problems,
    ];
    const changed = changedKeys(this.#before.components, this.#after.components, view);
    if (scripts.size === 0) return changed;
    const users = [...this.#after.components.values()].filter((component) =>
      component.scripts.some((path) => scripts.has(path)),
    );
    return [...new Set([...changed, ...users.map(({ path }) => path)])];
  }

  #changedPoints(scripts: Set<string>): string[] {
    const { hooks } = this.#after.tree;
    const relisted = changedKeys(this.#before.tree.hooks, hooks, (files) => files.map(({ source }) => source));
    const rewritten = [...hooks].filter(([, files]) => files.some(({ path }) => scripts.has(path)));
    return [...new Set([...relisted, ...rewritten.map(([point]) => point)])];
  }

  /** The files that have other bytes or are gone, and new ones that a page may have asked for in vain. */
  #changedFiles(): TreeFile[] {
    const [before, after] = [this.#before.tree.files, this.#after.tree.files];
    const isReplaced = (file: TreeFile): boolean =>
      before !== after && after.get(file.path)?.location !== file.location;
    const added =
      before === after ? [] : [...after.values()].filter(({ path }) => !before.has(path) && !isScript(path));
    return [...[...before.values()].filter((file) => this.#edited.has(file.location) || isReplaced(file)), ...added];
  }

  #sheetText(path: string): string {
    const file = this.#after.tree.files.get(path);
    return file ? readSheet(this.#after, file).text : "";
  }

  #reloadFor({ path, source }: TreeFile): Reload[] {
    const { scripts, app } = this.#before;
    const isModule = scripts.modules.has(path);
    if (isModule && (!this.#scripts.includes(path) || this.swapped.includes(path))) return [];
    const urls = FORMS.map((form) => this.#urlOf(source, form));
    // A picture, a worker or fetched data comes from its stable address. Styles and skills have been dealt with.
    if (isModule || !(path.endsWith(".css") || isInSkill(path))) urls.push(addressOf({ path, suffix: "" }, app.base));
    const why = isModule ? "it has run, and others may hold its exports or state" : "the page has loaded it";
    return [{ reason: `${source} changed, and ${why}.`, urls }];
  }

  #urlOf(source: string, form: Form = "module"): string {
    return this.#before.app.base + toUrl({ level: this.#before.level, form, source }).slice(1);
  }

  /** For hooks and inline scripts, which are swapped unless the old version has left something behind. */
  #lastingEffects(components: string[]): Reload[] {
    const { scripts, app, level } = this.#before;
    const modules = this.swapped
      .flatMap((path) => scripts.modules.get(path) ?? [])
      .flatMap((script) => {
        const call = findLastingCall(script);
        const effect = call ? `called ${call}` : this.#dropsStylesheet(script) && "imported a stylesheet";
        const urls = [this.#urlOf(script.path === script.owner ? script.name : script.path)];
        return effect
          ? { reason: `a script in ${script.name} changed, and what it did when it ${effect} cannot be undone.`, urls }
          : [];
      });
    const classic = components
      .flatMap((path) => this.#before.components.get(path)?.classic ?? [])
      .filter(({ code }) => declaresOnce(code));
    const root = app.base + rootFolder(DEV_VERSION, level);
    const declared = classic.map(({ file, name }) => ({
      reason: `${file} declares a global that cannot be declared again.`,
      urls: [root + toAddress(name)],
    }));
    return [...modules, ...declared];
  }

  #dropsStylesheet({ owner, imports }: Script): boolean {
    const successors = [...this.#after.scripts.modules.values()].filter((script) => script.owner === owner);
    return imports.some((path) => path.endsWith(".css") && !successors.some((script) => script.imports.includes(path)));
  }

  #pageReloads(points: string[]): Reload[] {
    const pagesOf = (model: Model): Map<string, unknown> =>
      new Map(model.pages.map(({ path, html, classic }) => [path, [html, classic]]));
    const reloads: Reload[] = changedKeys(pagesOf(this.#before), pagesOf(this.#after)).map((page) => ({
      reason: `${page} changed.`,
      page,
    }));
    if (!isDeepStrictEqual(this.#before.app.config.config, this.#after.app.config.config)) {
      reloads.push({ reason: "the config in seamwork.yaml changed, and scripts may have read it." });
    }
    const boot = points.find((point) => point.startsWith(`${INITIALIZE}/`));
    return boot ? [...reloads, { reason: `the hooks at ${boot} changed, and those run only at boot.` }] : reloads;
  }
}
