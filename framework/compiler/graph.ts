import { groupBy } from "../core/collections.ts";
import { compareText } from "../core/order.ts";
import { FRAMEWORK, HEAD_SEAM, INITIALIZE, modulePathOf } from "../core/paths.ts";
import { withoutPhase } from "../core/phases.ts";
import { outlinesOf } from "./checks/vocabulary.ts";
import { findOverrides } from "./facts.ts";
import { type Models, withAllPages } from "./model.ts";
import { findPoints } from "./points.ts";

/** One way in which the module or page `from` extends the module or page `to`. */
export interface Edge {
  from: string;
  to: string;
  kind: "seam" | "hook" | "injection" | "override";
  /** The seam, point, element id or overridden path. */
  via: string;
  file: string;
}

export interface Graph {
  nodes: string[];
  edges: Edge[];
}

function ownerOf(path: string): string {
  return modulePathOf(path).replace(/^\/(mod\/)?/, "");
}

/** Who extends whom, as far as the files say. What a module does to itself is left out. */
export function createGraph(models: Models): Graph {
  const model = withAllPages(models);
  const outlines = outlinesOf(model);
  const offers = groupBy(
    [
      ...[HEAD_SEAM, INITIALIZE].map((name) => ({ name, path: FRAMEWORK })),
      ...outlines.flatMap(({ file, ids }) => ids.map((name) => ({ name, path: file }))),
      ...findPoints(model).map(({ id, script }) => ({ name: id, path: script.owner })),
    ],
    ({ name }) => name,
  );
  const link = (kind: Edge["kind"], file: string, via: string, name = via): Edge[] => {
    const owners = new Set(offers.get(name)?.map(({ path }) => ownerOf(path)));
    return [...owners]
      .map((to) => ({ from: ownerOf(file), to, kind, via, file }))
      .filter(({ from, to }) => from !== to);
  };

  const overrides = [...findOverrides(model).keys()].map(({ path, source, layer }): Edge => {
    return {
      from: `layer ${model.app.layers[layer]?.name}`,
      to: ownerOf(path),
      kind: "override",
      via: path,
      file: source,
    };
  });
  const edges = [
    ...[...model.seams].flatMap(([id, paths]) => paths.flatMap((path) => link("seam", path, id))),
    ...[...model.tree.hooks].flatMap(([point, files]) =>
      files.flatMap(({ source }) => link("hook", source, point, withoutPhase(point))),
    ),
    ...outlines.flatMap(({ file, injectsInto }) => injectsInto.flatMap(({ value }) => link("injection", file, value))),
    ...overrides,
  ];
  const nodes = new Set([...[...model.tree.files.keys()].map(ownerOf), ...edges.flatMap(({ from, to }) => [from, to])]);
  return {
    nodes: [...nodes].sort(),
    edges: edges.sort((a, b) => compareText(a.from, b.from) || compareText(a.to, b.to)),
  };
}

export function toMermaid({ nodes, edges }: Graph): string {
  const ids = new Map(nodes.map((node, index) => [node, `n${index}`]));
  // Mermaid reads `#35;` as an entity, so no name can end its label.
  const quote = (text: string): string =>
    `"${text.replace(/[#"<>&`|\n]/g, (character) => `#${character.charCodeAt(0)};`)}"`;
  const arrows = edges.map(
    ({ from, to, kind, via }) => `${ids.get(from)} -->|${quote(`${kind} ${via}`)}| ${ids.get(to)}`,
  );
  const lines = [...nodes.map((node) => `${ids.get(node)}[${quote(node)}]`), ...new Set(arrows)];
  return ["flowchart LR", ...lines.map((line) => `  ${line}`)].join("\n");
}
