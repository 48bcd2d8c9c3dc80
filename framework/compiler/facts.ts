import { groupBy } from "../core/collections.ts";
import type { FileFact, TreeFacts } from "../core/inspection.ts";
import { canonicalPath, FRAMEWORK, HEAD_SEAM, INITIALIZE, modulePathOf } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { check } from "./checks/index.ts";
import { outlinesOf } from "./checks/vocabulary.ts";
import { type Model, type Models, orderOf } from "./model.ts";
import { findPoints } from "./points.ts";

/** For each winning file that replaces another, the names of the layers that lost. */
export function findOverrides({ app, tree }: Model): Map<TreeFile, string[]> {
  const losses = app.layers.flatMap((layer, index) =>
    layer.files.flatMap(({ source }) => {
      const winner = tree.files.get(canonicalPath(source));
      return winner && winner.layer > index ? { winner, loser: layer.name } : [];
    }),
  );
  return new Map(
    [...groupBy(losses, ({ winner }) => winner)].map(([winner, all]) => [winner, all.map(({ loser }) => loser)]),
  );
}

export function gatherFacts(model: Model, models: Models): TreeFacts {
  const { app, tree } = model;
  const overrides = findOverrides(model);
  const factOf = (file: TreeFile): FileFact => ({
    path: file.source,
    layer: app.layers[file.layer]?.name ?? "",
    overrides: overrides.get(file) ?? [],
  });

  const mentions = outlinesOf(model).flatMap(({ file, seams }) => seams.map(({ value }) => ({ id: value, file })));
  const declarers = groupBy([...mentions, { id: HEAD_SEAM, file: FRAMEWORK }], ({ id }) => id);
  const seams = [...new Set([...declarers.keys(), ...model.seams.keys()])].sort().map((id) => ({
    id,
    declaredBy: [...new Set(declarers.get(id)?.map(({ file }) => file))],
    contributions: (model.seams.get(id) ?? []).map((path) => ({
      ...factOf(tree.files.get(path) as TreeFile),
      order: orderOf(model, tree.files.get(path) as TreeFile),
      when: model.gates.get(path)?.condition,
    })),
  }));

  const written = findPoints(model).filter(({ isComputed }) => !isComputed);
  const functions = [[INITIALIZE, FRAMEWORK], ...written.map(({ id, script }) => [id, script.name])];
  const offers = new Map(functions.flatMap(([id, file]) => ["start", "end"].map((phase) => [`${id}/${phase}`, file])));
  const hooks = [...new Set([...offers.keys(), ...tree.hooks.keys()])].sort().map((point) => ({
    point,
    offeredBy: offers.get(point),
    hooks: (tree.hooks.get(point) ?? []).map(factOf),
  }));

  const locations = [...tree.files.values()].map(({ source, location }): [string, string] => [source, location]);
  return {
    modules: [...new Set([...tree.files.keys()].map(modulePathOf))].sort(),
    seams,
    hooks,
    overrides: [...overrides.keys()].map(factOf),
    findings: check(models).filter(({ file }) => app.purpose === "dev" || file.startsWith("/mod/")),
    locations: app.purpose === "dev" ? [...app.pages, ...locations] : [],
  };
}
