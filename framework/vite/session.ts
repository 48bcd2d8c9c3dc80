import { resolve } from "node:path";
import type { ResolvedConfig } from "vite";
import { type AppOptions, loadApp } from "../compiler/app.ts";
import { UserError } from "../compiler/errors.ts";
import { createModels, type Model, type Models } from "../compiler/model.ts";
import { rescanModels } from "../compiler/model-updates.ts";
import { nameWithin } from "../compiler/scan.ts";
import type { Script } from "../compiler/script.ts";
import { type Diagnostic, formatDiagnostic } from "../core/diagnostic.ts";
import { canonicalPath, DEFAULT_DATA } from "../core/paths.ts";
import type { Level } from "../core/tree.ts";
import { boundHost } from "../server/listen.ts";
import { assertMayServe } from "../server/services.ts";
import { levelOf, parseId, toId, withoutQuery } from "./ids.ts";

/** What the plugin's parts share: the app as last read, and what has been found wrong with it. */
export class Session {
  models!: Models;
  config!: ResolvedConfig;
  /** When the last scan began. */
  loadedAt = 0;
  /** Whether `/mcp` offers `run_skill_script`. */
  allowsScripts = false;
  /** What only the bundler could find, by module id. */
  readonly failures = new Map<string, Diagnostic>();
  /** The paths of the tree's files that Vite has resolved an import to. */
  readonly imported = new Set<string>();
  readonly #options: Pick<AppOptions, "layers" | "data" | "personal" | "notices" | "purpose">;
  #printed = new Set<string>();

  constructor(options: Pick<AppOptions, "layers" | "data" | "personal" | "notices" | "purpose"> = {}) {
    this.#options = options;
  }

  get root(): string {
    return this.models[0].app.root;
  }

  /** The plugin in a user's own Vite config is given none. */
  get data(): string | undefined {
    return (
      this.#options.data ?? (this.#options.purpose === "dev" ? resolve(this.config.root, DEFAULT_DATA) : undefined)
    );
  }

  get appOptions(): AppOptions {
    const { root, base, publicDir } = this.config;
    return { root, base, publicDir, ...this.#options, data: this.data };
  }

  /** With `edited`, what has been read from any other file is kept. */
  load(edited?: ReadonlySet<string>): void {
    const { base } = this.config;
    if (!/^\/([^/].*\/)?$/.test(base)) throw new UserError(`The base must be a path such as /sub/, and is "${base}".`);
    this.loadedAt = Date.now();
    const app = loadApp(this.appOptions);
    if (app.purpose === "dev")
      assertMayServe(app.config, { host: boundHost(this.config.server.host), data: this.data as string, isDev: true });
    this.models = edited ? rescanModels(this.models, app, edited) : createModels(app);
  }

  /** Whether a place on disk lies in a layer's `mod/`. */
  isInLayers(location: string): boolean {
    return this.models[0].app.layers.some(({ folder }) => nameWithin(`${folder}/mod`, location) !== undefined);
  }

  model(level: Level): Model {
    return this.models.find((model) => model.level === level) ?? this.models[0];
  }

  idOf(model: Model, path: string): string {
    return toId(this.root, { level: model.level, form: "module", source: model.tree.files.get(path)?.source ?? path });
  }

  scriptOf(id: string): Script | undefined {
    const parsed = parseId(id);
    return parsed?.form === "module"
      ? this.model(parsed.level).scripts.modules.get(canonicalPath(parsed.source))
      : undefined;
  }

  problemOf(id: string): Diagnostic | undefined {
    const { problems } = this.model(levelOf(id)).scripts;
    return problems.get(this.scriptOf(id)?.path ?? "") ?? this.failures.get(id);
  }

  /** What to call a module in a message. */
  nameOf(id: string): string {
    const file = withoutQuery(id);
    const name = nameWithin(this.root, file) ?? file.replace(/.*\/(?=node_modules\/)/, "");
    return this.scriptOf(id)?.name ?? parseId(id)?.source ?? name;
  }

  /** Prints those that the previous call did not, so that a save repeats nothing. */
  print(diagnostics: readonly Diagnostic[], { keepEarlier = false } = {}): void {
    // A test may mount a seam that no file declares, and its page reports what concerns it.
    if (this.#options.purpose === "test") return;
    const lines = new Set(diagnostics.map(formatDiagnostic));
    for (const line of lines) if (!this.#printed.has(line)) console.error(line);
    this.#printed = keepEarlier ? new Set([...this.#printed, ...lines]) : lines;
  }
}
