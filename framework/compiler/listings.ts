import { modulePathOf, toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import type { ExtensionListing } from "../core/wire.ts";
import { toDiagnostic } from "./errors.ts";
import type { Scope } from "./references.ts";
import { readData } from "./text.ts";
import { parseYaml } from "./yaml.ts";

const BUILT_IN_KINDS = ["html", "js", "skills"];

/** The files under `ext/`, by kind. Data is parsed here, so that no page needs a parser for it. */
export function compileListings({ app, tree, memo }: Scope): Map<string, ExtensionListing> {
  function describe(file: TreeFile, kind: string): ExtensionListing["files"][number] {
    const entry = {
      path: file.path,
      address: app.base + toAddress(file.path.slice(1)),
      modulePath: modulePathOf(file.path),
    };
    if (BUILT_IN_KINDS.includes(kind) || !/\.(ya?ml|json)$/.test(file.path)) return entry;
    try {
      const text = memo.get(`data ${file.path}`, file.location, () => readData(file.location));
      return { ...entry, data: file.path.endsWith(".json") ? JSON.parse(text) : parseYaml(text).value };
    } catch (error) {
      return { ...entry, problem: toDiagnostic(file.path, "is left out", error) };
    }
  }
  return new Map([...tree.kinds].map(([kind, files]) => [kind, { files: files.map((file) => describe(file, kind)) }]));
}
