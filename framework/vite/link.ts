import { posix } from "node:path";
import type { Rolldown } from "vite";
import type { Model } from "../compiler/model.ts";
import { type Linker, locateUnbundled } from "../compiler/pack.ts";
import { entryFile } from "../compiler/page.ts";
import type { VersionFiles } from "../compiler/publish.ts";
import { reach, remember } from "../core/collections.ts";
import { toAddress, toPath } from "../core/paths.ts";
import { hashName, type PackedScript } from "../core/wire.ts";
import { readFacade } from "./facade.ts";
import type { Session } from "./session.ts";

/** The version is a hash of the output, so the bundler writes to this folder, which is then renamed. */
export const UNVERSIONED = "assets/unversioned/";

/** Where the bundler puts the helpers that keep scripts dormant. */
const HELPERS = "rolldown-runtime.js";

/** A name that the bundler will not alter, and as deep as the real one, so that relative imports hold for both. */
export function entryName(model: Model, path: string): string {
  return `${model.level}/${entryFile(path)
    .replace(/[^/]*\//g, "_/")
    .replace(/[^/]*$/, hashName(path))}`;
}

/** The bundler's chunks, by name within the version. */
export class Chunks {
  readonly #session: Session;
  readonly #chunks = new Map<string, Pick<Rolldown.OutputChunk, "code" | "imports" | "dynamicImports">>();
  readonly #entries = new Set<string>();

  constructor(session: Session, outputs: Rolldown.OutputChunk[]) {
    this.#session = session;
    const rename = (name: string): string => name.replace(UNVERSIONED, "");
    for (const { fileName, code, imports, dynamicImports, isEntry } of outputs) {
      this.#chunks.set(rename(fileName), {
        code,
        imports: imports.map(rename),
        dynamicImports: dynamicImports.map(rename),
      });
      if (isEntry) this.#entries.add(rename(fileName));
    }
  }

  /** The chunks, and each script's facade under its real name. */
  toFiles(): VersionFiles {
    const imported = new Set(
      [...this.#chunks.values()].flatMap((chunk) => [...chunk.imports, ...chunk.dynamicImports]),
    );
    const files: VersionFiles = new Map();
    for (const [name, { code }] of this.#chunks)
      if (!this.#entries.has(name) || imported.has(name)) files.set(name, () => code);
    for (const model of this.#session.models) {
      for (const path of model.scripts.modules.keys()) {
        const facade = this.#chunks.get(`${entryName(model, path)}.js`);
        if (!facade) continue;
        const name = `${model.level}/${entryFile(path)}`;
        this.#chunks.set(name, facade);
        files.set(name, () => facade.code);
      }
    }
    return files;
  }

  linkerFor(model: Model): Linker {
    const root = `/${model.level}`;
    const toFile = (name: string): string => toAddress(posix.relative(root, `/${name}`));
    const located = new Map<string, PackedScript>();

    const locate = (path: string): PackedScript => {
      const problem = this.#session.problemOf(this.#session.idOf(model, path));
      if (problem) return { problem };
      const unbundled = locateUnbundled(model, path);
      if (unbundled) return unbundled;
      const name = `${model.level}/${entryFile(path)}`;
      // A chunk with an outside import is not dormant, so it must not be imported ahead of need.
      const isDormant = this.#closureOf(name).every((file) => this.#chunks.has(file));
      const inChunk = isDormant ? readFacade(this.#chunks.get(name)?.code ?? "") : undefined;
      if (!inChunk) return { file: toFile(name) };
      return { ...inChunk, file: toFile(posix.join(posix.dirname(name), inChunk.file)) };
    };

    return {
      common: this.#chunks.has(HELPERS) ? [toFile(HELPERS)] : [],
      locate: (path) => remember(located, path, () => locate(path)),
      importsOf: (file) => {
        const closure = this.#closureOf(posix.join(root, toPath(file)).slice(1));
        return closure.filter((name) => this.#chunks.has(name)).map(toFile);
      },
    };
  }

  #closureOf(name: string): string[] {
    return [...reach([name], (file) => this.#chunks.get(file)?.imports ?? [])].slice(1);
  }
}
