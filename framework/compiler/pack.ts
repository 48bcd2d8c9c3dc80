import type { Pack, PackedComponent, PackedScript, PackedStyle } from "../core/wire.ts";
import type { Component } from "./component.ts";
import type { Model } from "./model.ts";
import type { Contents } from "./plan.ts";

/** Where a model's scripts ended up: in Vite's dev server, or in chunks. Files are named from the model's root. */
export interface Linker {
  locate(path: string): PackedScript;
  /** Every other file that importing `file` loads. `undefined` where files are not cached. */
  importsOf(file: string): string[] | undefined;
}

export function createPack(model: Model, contents: Contents, linker: Linker): Pack {
  const scripts = pairs(contents.scripts, (path) => linker.locate(path));
  const files = new Set(scripts?.flatMap(([, script]) => ("file" in script ? script.file : [])));
  const cached = [...files].filter((file) => linker.importsOf(file));

  return {
    seams: pairs(contents.seams, (id) => model.seams.get(id) ?? []),
    hooks: pairs(contents.hooks, (point) => (model.tree.hooks.get(point) ?? []).map((file) => file.path)),
    components: pairs(contents.components, (path) => packComponent(model.components.get(path) as Component)),
    styles: pairs(contents.styles, (key) => model.styles.packed.get(key) as PackedStyle),
    scripts,
    imports: pairs(cached, (file) => linker.importsOf(file) ?? []),
  };
}

function packComponent({ html, styles, scripts, classic, problems }: Component): PackedComponent {
  return {
    html,
    styles: orNothing([...new Set(styles)]),
    scripts: orNothing(scripts),
    classic,
    problems: orNothing(problems),
  };
}

function pairs<T>(names: Iterable<string>, toValue: (name: string) => T): [string, T][] | undefined {
  return orNothing([...names].map((name): [string, T] => [name, toValue(name)]));
}

function orNothing<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}
