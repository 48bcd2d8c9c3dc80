import path from "node:path";
import { isCSSRequest, type Plugin, type Rolldown } from "vite";
import { isInData } from "../compiler/data-folder.ts";
import { FileFailure } from "../compiler/errors.ts";
import { formOf } from "../compiler/forms.ts";
import type { Model } from "../compiler/model.ts";
import { addressOf, isPersonal, locateImport, missing, type Target } from "../compiler/references.ts";
import { nameWithin } from "../compiler/scan.ts";
import { jsonErrorIn } from "../compiler/script.ts";
import { lineAt, readSource } from "../compiler/text.ts";
import { canonicalPath, hasScheme, isPrivate, isScript, isSkillScript, toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { hashName } from "../core/wire.ts";
import { ID_FOLDER, levelOf, parseId, portableId, toId, withLevel, withoutQuery } from "./ids.ts";
import { ALPINE_ID, IMPORT_HELPER_ID, STYLE_ID } from "./load.ts";
import { resolveInPackage } from "./packages.ts";
import type { Session } from "./session.ts";

type Resolution = string | Rolldown.PartialResolvedId | null;

/** One import statement, to be resolved through the layers. */
class Import {
  readonly #session: Session;
  readonly #model: Model;
  readonly #specifier: string;
  readonly #importer: string;
  /** The importer's path, where it is a script of the tree or of a page. */
  readonly #from: string | undefined;
  /** The importer's place on disk, from which packages are looked up. */
  readonly #location: string;

  constructor(session: Session, specifier: string, importer: string) {
    this.#session = session;
    this.#model = session.model(levelOf(importer));
    this.#specifier = specifier;
    this.#importer = importer;
    this.#from = parseId(importer) && session.nameOf(importer);
    const file = this.#model.tree.files.get(canonicalPath(this.#from ?? ""));
    this.#location = file?.location ?? (this.#from ? path.join(session.root, this.#from) : withoutQuery(importer));
  }

  async resolve(context: Rolldown.PluginContext, options: Rolldown.PluginContextResolveOptions): Promise<Resolution> {
    const target = this.#findInTree();
    if (target?.file) return this.#idInTree(target.file, target.suffix);
    if (target) throw new FileFailure(missing(this.#model, target, this.#name, this.#line, "imports"));

    const specifier = this.#specifier;
    const { publicFiles, base } = this.#model.app;
    if (publicFiles.has(specifier) && isScript(specifier))
      return { id: base + specifier.slice(1), external: "absolute" };
    if (/^(https?:)?\/\//.test(specifier)) return { id: specifier, external: true };

    const isBare = !/^[./]/.test(specifier) && !hasScheme(specifier);
    const resolveFrom = (from: string): Promise<Rolldown.ResolvedId | null> =>
      context.resolve(specifier, from, options);
    // A layer need not lie inside the app, and may still use the app's packages.
    const resolved =
      (await resolveFrom(this.#location)) ??
      (isBare ? await resolveFrom(path.join(this.#session.root, "index.html")) : null);
    if (!resolved)
      throw this.#failure(`imports "${specifier}", which ${isBare ? "is not installed" : "does not exist"}.`);
    if (resolved.external || !path.isAbsolute(resolved.id)) return resolved;
    return (isBare && this.#optimize(context, resolved.id)) || this.#vet(resolved);
  }

  /** Vite's dev server converts no CommonJS for an importer in `node_modules`, where an installed layer lies. */
  #optimize({ environment }: Rolldown.PluginContext, id: string): string | undefined {
    const optimizer = environment.mode === "dev" ? environment.depsOptimizer : undefined;
    const isPassedOver =
      [this.#location, id].every((each) => /[/\\]node_modules[/\\]/.test(each)) && /\.[cm]?js$/.test(withoutQuery(id));
    if (!optimizer || !isPassedOver || optimizer.isOptimizedDepFile(id)) return undefined;
    return optimizer.getOptimizedDepId(optimizer.registerMissingImport(this.#specifier, withoutQuery(id)));
  }

  get #name(): string {
    return this.#session.nameOf(this.#importer);
  }

  get #line(): number {
    const text = this.#session.scriptOf(this.#importer)?.text ?? readSource(this.#location, this.#name, []);
    const offsets = ['"', "'", "`"].map((quote) => text.indexOf(quote + this.#specifier + quote));
    return lineAt(text, Math.max(0, ...offsets));
  }

  #failure(message: string): FileFailure {
    return new FileFailure({ severity: "error", file: this.#name, line: this.#line, message, fatal: true });
  }

  /** A file in any layer's `mod/` stands for the winner of its path, however the import reaches it. */
  #findInTree(): Target | undefined {
    const specifier = this.#specifier;
    const direct =
      this.#from || !specifier.startsWith(".") ? locateImport(this.#model, specifier, this.#from ?? "/") : undefined;
    if (direct || !(specifier.startsWith(".") || path.isAbsolute(specifier))) return direct;

    const location = path.resolve(path.dirname(this.#location), withoutQuery(specifier));
    const names = this.#model.app.layers.map((layer) => nameWithin(path.join(layer.folder, "mod"), location));
    const name = names.find(Boolean);
    const query = specifier.slice(withoutQuery(specifier).length);
    return name ? locateImport(this.#model, toAddress(`/mod/${name}`) + query, "/") : undefined;
  }

  #idInTree(file: TreeFile, suffix: string): Resolution {
    const { config, root, imported } = this.#session;
    imported.add(file.path);
    let form = formOf(file.path, suffix, config.assetsInclude(file.path));
    if (form === "module" && isSkillScript(file.path))
      throw this.#failure(`imports ${file.path}, but a skill's scripts are never compiled.`);
    const problem = form === "module" && jsonErrorIn(this.#model, file);
    if (problem) throw new FileFailure(problem);

    if (form === "module" && isPersonal(this.#model, file.path)) {
      // The page's import map leads from this address to its version. The dev server adds the base itself.
      const address = addressOf({ path: file.path, suffix: "" }, config.command === "build" ? config.base : "/");
      if (isScript(file.path)) return { id: address, external: "absolute" };
      if (!file.path.endsWith(".json"))
        throw this.#failure(`imports ${file.path}, which lies in a home, where it is not compiled.`);
      form = "json";
    }
    return toId(root, { level: this.#model.level, form, source: file.source });
  }

  /** For a file outside the tree: a package, or a helper beside the app's pages. */
  #vet(resolved: Rolldown.ResolvedId): Resolution {
    const file = withoutQuery(resolved.id);
    const isPackage = file.includes("/node_modules/") || nameWithin(this.#session.config.cacheDir, file) !== undefined;
    const names = this.#model.app.layers.flatMap((layer) => nameWithin(layer.folder, file) ?? []);
    const nearest = names.sort((a, b) => a.length - b.length)[0] ?? path.basename(file);
    if (!isPackage && isPrivate(nearest)) {
      throw this.#failure(`imports "${this.#specifier}", but dotfiles, tests and the config are never published.`);
    }
    // An id has forward slashes, on Windows too.
    const location = path.resolve(file);
    if (!isPackage && isInData(location, path.parse(location).root)) {
      throw this.#failure(`imports "${this.#specifier}", but a data folder is never published.`);
    }
    if (isCSSRequest(file) && file === resolved.id) return `${STYLE_ID}${file}.js`;
    const isOwnScript = !isPackage && /\.[cm]?[jt]sx?$/.test(resolved.id);
    return isOwnScript ? { ...resolved, id: withLevel(resolved.id, this.#model.level) } : resolved;
  }
}

/** Sends every import of a script through the layers. */
export function resolvePlugin(session: Session): Plugin {
  /** Packages, stylesheets and pages resolve as they do in any Vite app. */
  function isForVite(specifier: string, importer: string): boolean {
    if (specifier.startsWith("\0") || specifier.startsWith("/@")) return true;
    if (parseId(importer)) return false;
    const isPackage = importer.includes("/node_modules/") || importer.startsWith("\0");
    return isPackage
      ? !specifier.startsWith("/mod/")
      : /\.html$/.test(withoutQuery(importer)) || isCSSRequest(importer);
  }

  return {
    name: "seamwork:resolve",
    enforce: "pre",

    async resolveId(specifier, importer, options) {
      const own = specifier.includes(ID_FOLDER) ? parseId(specifier) : undefined;
      if (own) return toId(session.root, own);
      if (specifier.startsWith(STYLE_ID) || specifier === ALPINE_ID) return specifier;
      if (!importer) return null;
      if (specifier === "alpinejs") return ALPINE_ID;
      // One for each importer, so that it joins the importer's chunk and costs no request.
      if (specifier === "\0vite/preload-helper.js")
        return IMPORT_HELPER_ID + hashName(portableId(session.root, importer));
      if (isForVite(specifier, importer)) return resolveInPackage(session, this, specifier, importer, options.kind);
      // A `require` in a script of the tree is a branch for another platform, and stays as written.
      if (options.kind === "require-call" && parseId(importer)) return { id: specifier, external: true };

      try {
        const resolution = await new Import(session, specifier, importer).resolve(this, { kind: options.kind });
        const id = typeof resolution === "string" ? resolution : resolution?.id;
        const problem = id && session.config.command === "build" ? session.problemOf(id) : undefined;
        if (problem && !(options.kind === "dynamic-import" && session.scriptOf(id ?? "")))
          throw new FileFailure(problem);
        return resolution;
      } catch (error) {
        if (!(error instanceof FileFailure) || session.config.command === "serve") throw error;
        const isResource = session
          .model(levelOf(importer))
          .scripts.resources.has(session.scriptOf(importer)?.path ?? "");
        if (isResource) return { id: specifier, external: true };
        // Carrying on finds every failure in one pass. The build then fails at its end.
        session.failures.set(importer, error.diagnostic);
        return { id: "seamwork:failed", external: true };
      }
    },
  };
}
