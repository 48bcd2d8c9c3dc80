import type { SkillContent, SkillIndex } from "../core/catalog.ts";
import { groupBy } from "../core/collections.ts";
import { compareText } from "../core/order.ts";
import { extNameOf, modulePathOf, toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { toDiagnostic } from "./errors.ts";
import type { Scope } from "./references.ts";
import { parseSkillFile } from "./skill-file.ts";
import { readData } from "./text.ts";

export interface CompiledSkills {
  index: SkillIndex;
  /** By the path of the `SKILL.md`. */
  contents: Map<string, SkillContent>;
}

export function compileSkills(scope: Scope): CompiledSkills {
  const skippedLinks = scope.app.diagnostics.filter(({ file }) => /^skills(\/|$)/.test(extNameOf(file) ?? ""));
  const index: SkillIndex = { skills: [], unreadable: [], diagnostics: skippedLinks };
  const contents = new Map<string, SkillContent>();
  const resourcesBySkill = groupBy(scope.tree.kinds.get("skills") ?? [], (file) => skillThatOwns(scope, file.path));

  for (const { id, file } of distinctSkills(scope)) {
    try {
      const { body, warnings, ...fields } = scope.memo.get(`skill ${file.path}`, file.location, () =>
        parseSkillFile(readData(file.location), id),
      );
      const resources = (resourcesBySkill.get(file.path) ?? []).map(
        ({ source }) => scope.app.base + toAddress(source.slice(1)),
      );
      index.skills.push({ id, modulePath: modulePathOf(file.path), ...fields });
      index.diagnostics.push(
        ...warnings.map((warning) => ({ severity: "warning" as const, file: file.path, ...warning })),
      );
      contents.set(file.path, { body, resources: resources.sort() });
    } catch (error) {
      const problem = toDiagnostic(file.path, "is left out", error);
      index.unreadable.push({ id, problem });
      index.diagnostics.push(problem);
    }
  }
  return { index, contents };
}

/** One skill for each file on disk, sorted by id. A listed id wins over a nested one, and then the file itself over a link. */
function distinctSkills({ tree }: Scope): { id: string; file: TreeFile }[] {
  const all = [...tree.skills].flatMap(([id, files]) => files.map((file) => ({ id, file })));
  const rank = ({ id, file }: (typeof all)[number]): number => 2 * Number(id.includes("/")) + Number(file.isLinked);
  const byLocation = groupBy(all, ({ file }) => file.location);
  const distinct = [...byLocation.values()].flatMap((twins) => twins.sort((a, b) => rank(a) - rank(b)).slice(0, 1));
  return distinct.sort((a, b) => compareText(a.id, b.id));
}

/** The nearest `SKILL.md` at or above a file. */
function skillThatOwns({ tree }: Scope, path: string): string | undefined {
  if (path.endsWith("/SKILL.md")) return undefined;
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
    const candidate = `${path.slice(0, end)}/SKILL.md`;
    if (tree.files.has(candidate)) return candidate;
  }
  return undefined;
}
