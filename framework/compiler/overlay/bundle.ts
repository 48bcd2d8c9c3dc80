// What laying personal layers over a compiled app needs to know of the bundler's work, as plain data.
import { toAddress } from "../../core/paths.ts";
import type { PackedScript } from "../../core/wire.ts";
import type { AppOptions } from "../app.ts";
import type { Model } from "../model.ts";
import { type Linker, locateUnbundled } from "../pack.ts";
import { entryFile } from "../page.ts";
import type { Linked } from "../publish.ts";

export interface Bundle {
  /** They load the same app again. */
  options: AppOptions;
  version: string;
  /** Each page as Vite has left it, by path. */
  pages: Map<string, string>;
  /** The paths of the tree's files that bundled code imports. */
  imported: Set<string>;
  scripts: Map<string, PackedScript>;
  imports: Map<string, string[] | undefined>;
  common: string[];
}

export function describeLinks({ model, linker }: Linked): Pick<Bundle, "scripts" | "imports" | "common"> {
  const scripts = new Map(model.scripts.shared.map(({ path }) => [path, linker.locate(path)]));
  const files = new Set([
    ...[...scripts.values()].flatMap((script) => ("file" in script ? script.file : [])),
    ...model.pages.flatMap((page) => page.scripts.map((path) => toAddress(entryFile(path)))),
  ]);
  const imports = new Map([...files].map((file) => [file, linker.importsOf(file)]));
  return { scripts, imports, common: linker.common };
}

export function linkerOver({ scripts, imports, common }: Bundle, model: Model): Linker {
  return {
    // A script that the bundle lacks is then reported by the page, as a file that is missing.
    locate: (path) => locateUnbundled(model, path) ?? scripts.get(path) ?? { file: toAddress(entryFile(path)) },
    importsOf: (file) => (imports.has(file) ? imports.get(file) : []),
    common,
  };
}
