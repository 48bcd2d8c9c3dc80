import { toAddress } from "../core/paths.ts";
import type { Pack, PackedComponent, PackedGate, PackedScript, PackedStyle } from "../core/wire.ts";
import type { Component } from "./component.ts";
import type { Gate } from "./gate.ts";
import type { Model } from "./model.ts";
import type { Contents } from "./plan.ts";

/** Where a model's scripts ended up: in Vite's dev server, or in chunks. Files are named from the model's root. */
export interface Linker {
  locate(path: string): PackedScript;
  /** Every other file that importing `file` loads. `undefined` where files are not cached. */
  importsOf(file: string): string[] | undefined;
  /** Small files that every chunk imports. A page brings them, so that no pack has to wait for them. */
  common: string[];
}

/** Where a script is that no bundler gets: one that cannot run, or one of a personal layer. */
export function locateUnbundled({ scripts }: Model, path: string): PackedScript | undefined {
  const problem = scripts.problems.get(path);
  const personal = scripts.modules.get(path)?.personal;
  return problem ? { problem } : personal && { file: personal.file };
}

export function createPack(model: Model, contents: Contents, linker: Linker): Pack {
  // In a pack a script has the name that it has on disk, since the page uses it only in reports.
  const nameOf = (path: string): string => model.tree.files.get(path)?.source ?? path;
  const scripts = [...contents.scripts].map((path): [string, PackedScript] => [nameOf(path), linker.locate(path)]);
  const files = new Set(scripts.flatMap(([, script]) => ("file" in script ? script.file : [])));
  const cached = [...files].filter((file) => linker.importsOf(file));

  const gated = [...contents.seams].flatMap((id) => model.seams.get(id)?.filter((path) => model.gates.has(path)) ?? []);

  function packGate(path: string): PackedGate {
    const { condition, problems } = model.gates.get(path) as Gate;
    return { condition, problems: orNothing(problems) };
  }

  function packComponent(path: string): PackedComponent {
    const component = model.components.get(path) as Component;
    return {
      html: component.html,
      styles: orNothing([...component.styles.keys()]),
      scripts: orNothing(component.scripts.map(nameOf)),
      classic: component.early === undefined ? undefined : component.classic.map(({ name }) => toAddress(name)),
      early: component.early,
      problems: orNothing(component.problems),
    };
  }

  return {
    seams: pairs(contents.seams, (id) => model.seams.get(id) ?? []),
    gates: pairs(gated, packGate),
    hooks: pairs(contents.hooks, (point) => (model.tree.hooks.get(point) ?? []).map((file) => file.source)),
    components: pairs(inPageOrder(model, contents), packComponent),
    styles: pairs(contents.styles, (key) => model.styles.get(key) as PackedStyle),
    scripts: orNothing(scripts),
    imports: pairs(cached, (file) => linker.importsOf(file) ?? []),
  };
}

/** Each component after the one that holds it, which is the order in which their names compress best. */
function inPageOrder({ components, seams }: Model, contents: Contents): Set<string> {
  const ordered = new Set<string>();
  const stack = [...contents.components].reverse();
  for (let path = stack.pop(); path !== undefined; path = stack.pop()) {
    if (ordered.has(path) || !contents.components.has(path)) continue;
    ordered.add(path);
    const component = components.get(path) as Component;
    const filling = component.seams.flatMap((id) => (contents.seams.has(id) && seams.get(id)) || []);
    for (const inner of [...component.components, ...filling].reverse()) stack.push(inner);
  }
  return ordered;
}

function pairs<T>(names: Iterable<string>, toValue: (name: string) => T): [string, T][] | undefined {
  return orNothing([...names].map((name): [string, T] => [name, toValue(name)]));
}

function orNothing<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}
