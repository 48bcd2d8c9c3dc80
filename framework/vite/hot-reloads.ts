// Which changes a page cannot take in place, and what to tell the author about each.
import { isDeepStrictEqual } from "node:util";
import { declaresOnce, findLastingCall } from "../compiler/effects.ts";
import type { Form } from "../compiler/forms.ts";
import type { Model } from "../compiler/model.ts";
import { entryFile } from "../compiler/page.ts";
import { standInFile } from "../compiler/personal.ts";
import { addressOf } from "../compiler/references.ts";
import type { Script } from "../compiler/script.ts";
import { rootFolder } from "../compiler/site.ts";
import type { Reload } from "../core/inspection.ts";
import { canonicalPath, INITIALIZE, isInSkill, toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { changedKeys } from "./changed-keys.ts";
import { DEV_VERSION } from "./dev-site.ts";
import { toUrl } from "./ids.ts";

const FORMS: Form[] = ["module", "css", "text", "json"];

export interface Changes {
  files: TreeFile[];
  components: string[];
  points: string[];
  scripts: string[];
  /** Those of `scripts` that are hooks or inline. */
  swapped: string[];
}

export function findReloads(before: Model, after: Model, changes: Changes): Reload[] {
  const swapped = changes.swapped.flatMap((path) => before.scripts.modules.get(path) ?? []);
  return [
    ...forBoot(before, after, changes.points),
    ...swapped.flatMap((script) => forLastingEffect(before, after, script)),
    ...changes.components.flatMap((path) => forGlobals(before, path)),
    ...changes.files.flatMap((file) => forFile(before, file, changes)),
    ...changedKeys(before.scripts.problems, after.scripts.problems).flatMap((path) => forMended(before, path, changes)),
  ];
}

/** Where a page has got a file from, if it has imported it in that form. */
function urlsOf({ app, level, scripts }: Model, source: string, form: Form = "module"): string[] {
  const path = canonicalPath(source);
  const forHome = form === "module" ? scripts.modules.get(path)?.personal?.file : standInFile(path, form);
  const inVersion = forHome ? [app.base + rootFolder(DEV_VERSION, level) + forHome] : [];
  return [app.base + toUrl({ level, form, source }).slice(1), ...inVersion];
}

function forBoot(before: Model, after: Model, points: string[]): Reload[] {
  const pagesOf = (model: Model): Map<string, unknown> =>
    new Map(model.pages.map(({ path, html, classic }) => [path, [html, classic]]));
  const reloads: Reload[] = changedKeys(pagesOf(before), pagesOf(after)).map((page) => ({
    reason: `${page} changed.`,
    page,
  }));
  const settingsOf = ({ app }: Model): unknown => [app.config.config, app.config.services];
  if (!isDeepStrictEqual(settingsOf(before), settingsOf(after))) {
    reloads.push({ reason: "the config in seamwork.yaml changed, and scripts may have read it." });
  }
  if (!isDeepStrictEqual(before.app.sources.choices, after.app.sources.choices)) {
    reloads.push({ reason: "the domains or modes in domains.yaml changed, and those are set at boot." });
  }
  const boot = points.find((point) => point.startsWith(`${INITIALIZE}/`));
  return boot ? [...reloads, { reason: `the hooks at ${boot} changed, and those run only at boot.` }] : reloads;
}

/** A hook or inline script is swapped, unless its old version has left something behind. */
function forLastingEffect(before: Model, after: Model, script: Script): Reload[] {
  const successors = [...after.scripts.modules.values()].filter(({ owner }) => owner === script.owner);
  const isDropped = (path: string): boolean =>
    path.endsWith(".css") && !successors.some(({ imports }) => imports.includes(path));
  const call = findLastingCall(script);
  const effect = call ? `called ${call}` : script.imports.some(isDropped) && "imported a stylesheet";
  if (!effect) return [];
  const reason = `a script in ${script.name} changed, and what it did when it ${effect} cannot be undone.`;
  return [{ reason, urls: urlsOf(before, script.path === script.owner ? script.name : script.path) }];
}

/** The fault may have lain in a script that this one imports, which the page has then never fetched. */
function forMended(before: Model, path: string, { swapped }: Changes): Reload[] {
  const script = before.scripts.modules.get(path);
  if (!script || !before.scripts.problems.has(path) || swapped.includes(path)) return [];
  const entry = before.app.base + rootFolder(DEV_VERSION, before.level) + toAddress(entryFile(path));
  const reason = `${script.name} could not run, and a browser tries each script only once.`;
  return [{ reason, urls: [entry, ...urlsOf(before, script.name)] }];
}

/** A remount runs a component's classic scripts again. */
function forGlobals({ components, app, level }: Model, path: string): Reload[] {
  const scripts = components.get(path)?.classic.filter(({ code }) => declaresOnce(code)) ?? [];
  return scripts.map(({ file, name }) => ({
    reason: `${file} declares a global that cannot be declared again.`,
    urls: [app.base + rootFolder(DEV_VERSION, level) + toAddress(name)],
  }));
}

function forFile(before: Model, { path, source }: TreeFile, { scripts, swapped }: Changes): Reload[] {
  const isModule = before.scripts.modules.has(path);
  if (isModule && (!scripts.includes(path) || swapped.includes(path))) return [];
  const urls = FORMS.flatMap((form) => urlsOf(before, source, form));
  // A picture, a worker or fetched data comes from its stable address. Styles and skills are updated in place.
  if (isModule || !(path.endsWith(".css") || isInSkill(path)))
    urls.push(addressOf({ path, suffix: "" }, before.app.base));
  const why = isModule ? "it has run, and others may hold its exports or state" : "the page has loaded it";
  return [{ reason: `${source} changed, and ${why}.`, urls }];
}
