import { createHash } from "node:crypto";
import fs from "node:fs";
import { remember } from "../core/collections.ts";
import { foldPack } from "../core/folded-pack.ts";
import { toAddress } from "../core/paths.ts";
import { MANIFEST_ID, type Manifest, STARTED_ATTRIBUTE, toInertJson } from "../core/wire.ts";
import { Markup, startTag } from "./markup.ts";
import type { Model } from "./model.ts";
import { createPack } from "./pack.ts";
import { PACKAGE_ROOT } from "./package-root.ts";
import { END_MARK, entryFile, HEAD_MARK, type Page } from "./page.ts";
import type { Contents } from "./plan.ts";
import { type Linked, runtimeOf } from "./publish.ts";
import { rootFolder } from "./site.ts";
import { BASE_STAND_IN, withRoot } from "./stand-ins.ts";

// In the page itself, so that nothing flashes before the runtime has arrived.
const BEFORE_START = `html:not([${STARTED_ATTRIBUTE}])`;
const BASE_STYLE = [
  "x-extension,x-component{display:contents}",
  `${BEFORE_START} x-extension,${BEFORE_START} x-component,x-context,[x-cloak]{display:none!important}`,
].join("");

/** With fewer, parsing them ahead gains less than its script costs. */
const MANY_COMPONENTS = 100;

export type Delivery = Pick<Manifest, "version" | "hasServer" | "revision">;

export function indexOf({ seams, tree }: Model): Manifest["index"] {
  return { seams: [...seams.keys()], hooks: [...tree.hooks.keys()], kinds: [...tree.kinds.keys()] };
}

/** Completes a page that has been through Vite: pins it to a version, and puts its pack inside. */
export function finishPage(html: string, page: Page, { model, plan, linker }: Linked, delivery: Delivery): string {
  const { base, config, sources } = model.app;
  const root = base + rootFolder(delivery.version, model.level);
  const pack = createPack(model, plan.pages.get(page) as Contents, linker);
  pack.styles = [...new Map([...(pack.styles ?? []), ...page.linkedStyles.map((key) => [key, { css: "" }] as const)])];
  const brokenScripts = page.scripts
    .map((path) => linker.locate(path))
    .flatMap((script) => ("problem" in script ? script.problem : []));
  const services = [...config.services, ...(config.accounts ? ["accounts"] : [])];
  const manifest: Manifest = {
    ...delivery,
    page: page.path,
    base,
    root,
    maxLayer: model.level,
    config: config.config,
    services: delivery.hasServer && services.length > 0 ? services : undefined,
    choices: sources.choices,
    index: indexOf(model),
    pack: foldPack(pack),
    problems: [...model.app.notices, ...page.problems, ...brokenScripts],
  };

  const files = (pack.scripts ?? []).flatMap(([, script]) => ("file" in script ? script.file : []));
  const ownImports = page.scripts.flatMap((path) => linker.importsOf(toAddress(entryFile(path))) ?? []);
  const preloads = [...new Set([...files, ...(pack.imports ?? []).flat(2), ...ownImports, ...linker.common])].map(
    (file) => {
      const href = new URL(file, `http://host${root}`).href.slice("http://host".length);
      return startTag("link", Object.entries({ rel: "modulepreload", href }));
    },
  );
  const boot = startTag("script", Object.entries({ type: "module", src: base + runtimeOf(model.app).name }));
  const head = `${inlineScript("page-guard")}${boot}</script>${preloads.join("")}<style>${BASE_STYLE}</style>`;
  const data = `<script type="application/json" id="${MANIFEST_ID}">${withRoot(toInertJson(manifest), root)}</script>`;
  const headStart = (pack.components?.length ?? 0) >= MANY_COMPONENTS ? inlineScript("page-head-start") : "";

  const imports = { ...page.importMap.imports, "/mod/": `${root}mod/`, [`${base}mod/`]: `${root}mod/` };
  const importMap = `<script type="importmap">${toInertJson({ ...page.importMap, imports })}</script>`;
  // The map has to precede every module script, also one that a Vite plugin has put first.
  return withRoot(html, root)
    .replaceAll(BASE_STAND_IN, () => base)
    .replace(new RegExp(`(?<=<head[^>]*>\\s*)(?=<script)|(?=${HEAD_MARK})`, "i"), () => importMap)
    .replace(HEAD_MARK, () => head)
    .replace(END_MARK, () => data + headStart);
}

const inlineScripts = new Map<string, string>();

function inlineScript(name: string): string {
  const read = (): string => fs.readFileSync(`${PACKAGE_ROOT}/dist/${name}.js`, "utf8").trim();
  return `<script>${remember(inlineScripts, name, read)}</script>`;
}

/** A `script-src` that lets these pages run with no `unsafe-inline`. Alpine compiles its expressions, hence `unsafe-eval`. */
export function scriptPolicy(pages: Iterable<string>): string {
  const tags = [...pages].flatMap((html) => new Markup(html, true).tags);
  const inline = tags.filter((tag) => (tag.scriptKind || tag.attributes.get("type") === "importmap") && tag.text);
  const hashes = inline.map((tag) => `'sha256-${createHash("sha256").update(tag.text).digest("base64")}'`);
  return ["script-src 'self' 'unsafe-eval'", ...new Set(hashes)].join(" ");
}
