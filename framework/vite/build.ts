import path from "node:path";
import { normalizePath, type Plugin, type Rolldown, type UserConfig } from "vite";
import { check } from "../compiler/checks/index.ts";
import { hasHomes } from "../compiler/data-folder.ts";
import { UserError } from "../compiler/errors.ts";
import type { Model } from "../compiler/model.ts";
import { claimOutput, writeOutput } from "../compiler/output.ts";
import { type Bundle, describeLinks } from "../compiler/overlay/bundle.ts";
import type { Page } from "../compiler/page.ts";
import { finishPage, scriptPolicy } from "../compiler/page-output.ts";
import { Plan } from "../compiler/plan.ts";
import { addVersionFiles, contentHash, createSite, type Linked, runtimeOf } from "../compiler/publish.ts";
import type { Site } from "../compiler/site.ts";
import { writeTypesIfMissed } from "../compiler/types.ts";
import { type Diagnostic, describe } from "../core/diagnostic.ts";
import { compileHintFor } from "./compile-hint.ts";
import { Chunks, entryName, UNVERSIONED } from "./link.ts";
import { planChunks } from "./roots.ts";
import type { Session } from "./session.ts";

export interface BuildOptions {
  /** For `serve`: a broken file is replaced and not refused, and nothing is written. */
  forServer: boolean;
  onDone?(output: { site: Site; policy: string; bundle?: Bundle }): void;
}

/** Stops a build, with one line for each file at fault. */
export function refuse(diagnostics: Iterable<Diagnostic>): UserError {
  return new UserError([...new Set([...diagnostics].map(describe))].join("\n"));
}

function bundlerConfig(chunkOf: (id: string) => string | undefined): UserConfig {
  const output: Rolldown.OutputOptions = {
    // Wraps each module in a function, so that a chunk can arrive without running any of them.
    strictExecutionOrder: true,
    // A function's name is a part of its hook point.
    keepNames: true,
    postBanner: compileHintFor,
    entryFileNames: `${UNVERSIONED}[name].js`,
    chunkFileNames: `${UNVERSIONED}[name].js`,
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [{ debugName: "seamwork", name: (id) => chunkOf(id) ?? null }],
    },
  };
  const checks = { ineffectiveDynamicImport: false, bundlerTimings: false, commonJsVariableInEsm: false, eval: false };
  return {
    build: {
      emptyOutDir: false,
      copyPublicDir: false,
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: {
        preserveEntrySignatures: "allow-extension",
        checks,
        output,
        experimental: { chunkOptimization: false },
      },
    },
  };
}

/** Compiles the whole app in one Vite build. */
export function buildPlugins(session: Session, { forServer, onDone }: BuildOptions): Plugin[] {
  let plans = new Map<Model, Plan>();
  let chunkNames = new Map<string, string>();
  let knownFailures = 0;
  let write = (): void => {};
  let previousFiles: string[] = [];

  const outDir = (): string => path.resolve(session.config.root, session.config.build.outDir);
  const idOfPage = (page: Page): string => normalizePath(session.root + page.path);
  const findPage = (id: string): Page | undefined =>
    session.models.flatMap((model) => model.pages).find((page) => idOfPage(page) === id);

  const inputs: Plugin = {
    name: "seamwork:build",
    enforce: "pre",
    config: () => bundlerConfig((id) => chunkNames.get(id)),

    configResolved() {
      writeTypesIfMissed(session.models[0]);
      const diagnostics = check(session.models);
      const fatal = forServer ? [] : diagnostics.filter((diagnostic) => diagnostic.fatal);
      if (!forServer) previousFiles = claimOutput(outDir(), session.models[0].app, session.config.publicDir);
      session.print(diagnostics.filter((diagnostic) => !fatal.includes(diagnostic)));
      if (fatal.length > 0) throw refuse(fatal);
      plans = new Map(session.models.map((model) => [model, new Plan(model)]));
      knownFailures = session.failures.size;
    },

    options(options) {
      const entries = session.models.flatMap((model) => [
        // A page that Vite has failed on is sent without Vite's changes.
        ...model.pages
          .filter((page) => !session.failures.has(idOfPage(page)))
          .map((page) => [`page-${page.path.slice(1, -".html".length)}`, idOfPage(page)]),
        ...model.scripts.shared.map((script) => [entryName(model, script.path), session.idOf(model, script.path)]),
      ]);
      return { ...options, input: Object.fromEntries(entries) };
    },

    resolveId: { filter: { id: /\.html$/ }, handler: (id) => (findPage(id) ? id : null) },
    load: { filter: { id: /\.html$/ }, handler: (id) => findPage(id)?.html },

    buildEnd(error) {
      if (session.failures.size > knownFailures) throw refuse(session.failures.values());
      if (!error) chunkNames = planChunks(session, plans, this);
    },
  };

  const outputs: Plugin = {
    name: "seamwork:output",
    enforce: "post",

    generateBundle: {
      order: "post",
      handler(_, output) {
        const { site, bundle } = assemble(session, plans, output, forServer);
        const pages = session.models.flatMap((model) => model.pages.map((page) => site.files.get(page.path.slice(1))));
        const policy = scriptPolicy(pages as string[]);
        write = () => writeOutput(outDir(), site, previousFiles, policy);
        onDone?.({ site, policy, bundle });
      },
    },
    writeBundle: { order: "pre", handler: () => write() },
  };
  return [inputs, outputs];
}

/** Takes the bundler's output, and leaves it nothing to write. */
function assemble(
  session: Session,
  plans: Map<Model, Plan>,
  bundle: Rolldown.OutputBundle,
  hasServer: boolean,
): { site: Site; bundle?: Bundle } {
  const outputs = Object.values(bundle);
  const chunks = new Chunks(
    session,
    outputs.filter((output) => output.type === "chunk").filter((chunk) => chunk.fileName.startsWith(UNVERSIONED)),
  );
  const files = chunks.toFiles();
  const assets = new Map<string, string | Uint8Array>();
  for (const output of outputs) {
    const { fileName } = output;
    const content = output.type === "chunk" ? output.code : output.source;
    if (!fileName.startsWith(UNVERSIONED)) assets.set(fileName, content);
    else if (output.type === "asset")
      files.set(fileName.slice(UNVERSIONED.length), () => Buffer.from(content).toString());
    delete bundle[fileName];
  }

  const linked = [...plans].map(([model, plan]) => ({ model, plan, linker: chunks.linkerFor(model) }));
  for (const each of linked) addVersionFiles(files, each, session.models);
  const texts = [...files.keys()].sort().map((name): [string, string] => [name, files.get(name)?.() ?? ""]);
  const version = contentHash([runtimeOf(session.models[0].app).name, ...texts.flat()]);

  const site = createSite(session.models, version, new Map(texts.map(([name, text]) => [name, () => text])));
  for (const [name, content] of assets) site.files.set(name, content);
  const pages = new Map<string, string>();
  for (const each of linked) {
    for (const page of each.model.pages) {
      const html = withoutEntryScript(Buffer.from(assets.get(page.path.slice(1)) ?? page.html).toString());
      pages.set(page.path, html);
      site.files.set(page.path.slice(1), finishPage(html, page, each, { version, hasServer }));
    }
  }
  if (!hasServer || !hasHomes(site.settings)) return { site };
  const { appOptions, imported } = session;
  const options = { ...appOptions, config: site.settings };
  return { site, bundle: { options, version, pages, imported, ...describeLinks(linked[0] as Linked) } };
}

/** Vite gives each page a script for its imports. Those are only stylesheets here, which have their own tags. */
function withoutEntryScript(html: string): string {
  return html.replace(new RegExp(`\\s*<script [^>]*src="[^"]*/${UNVERSIONED}[^"]*"[^>]*></script>`, "g"), "");
}
