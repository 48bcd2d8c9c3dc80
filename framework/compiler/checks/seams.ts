import { remember } from "../../core/collections.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { didYouMeanIfNear, findTypo } from "../../core/nearest.ts";
import { HEAD_SEAM } from "../../core/paths.ts";
import type { Model } from "../model.ts";
import type { Mention } from "../outline.ts";
import { isFirstParty, isOfUnusedModule, isOpenEnded, outlinesOf, type Vocabulary } from "./vocabulary.ts";

export function declaredSeams(model: Model): Set<string> {
  return new Set([HEAD_SEAM, ...outlinesOf(model).flatMap(({ seams }) => seams.map(({ value }) => value))]);
}

/** Contributions and injections that wait for a seam which nothing declares. */
export function checkSeams(model: Model, vocabulary: Vocabulary): Diagnostic[] {
  const outlines = outlinesOf(model);
  const declared = declaredSeams(model);
  const elementIds = new Set(outlines.flatMap(({ ids }) => ids));
  const expressions = outlines.flatMap(({ computedSeams }) => computedSeams);
  const isAnyIdPossible = expressions.some(isOpenEnded);

  const included = new Set([...model.pages, ...model.components.values()].flatMap(({ mounts }) => mounts));
  const verdicts = new Map<string, Pick<Diagnostic, "severity" | "message"> | undefined>();

  /** A likely typo is an error. Any other id may belong to a module that this app happens not to have. */
  function judgeId(id: string): Pick<Diagnostic, "severity" | "message"> | undefined {
    if (declared.has(id)) return undefined;
    const message = `no seam has the id "${id}".`;
    const typo = findTypo(id, declared);
    if (typo ? vocabulary.excusesTypo(id, expressions) : vocabulary.mayCompute(id)) return undefined;
    if (typo) return { severity: "error", message: `${message} Did you mean "${typo}"?` };
    if (isAnyIdPossible || isOfUnusedModule(model, id)) return undefined;
    return {
      severity: "warning",
      message: `${message} Declare it with <x-extension>.${didYouMeanIfNear(id, declared)}`,
    };
  }

  function judge(id: string, file: string, line: number, consequence: string): Diagnostic[] {
    const asNamed = `${id}/${file.replace(/.*\/|\.html$/g, "")}`;
    if (!declared.has(id) && declared.has(asNamed)) {
      return [
        {
          severity: "error",
          file,
          line,
          message: `${consequence}: a seam's id is a folder. Move it into ext/html/${asNamed}/.`,
        },
      ];
    }
    const verdict = isFirstParty(model, file) ? undefined : remember(verdicts, id, () => judgeId(id));
    return verdict ? [{ severity: verdict.severity, file, line, message: `${consequence}: ${verdict.message}` }] : [];
  }

  // An id with no slash is more likely that of an ordinary element, which a script may well create.
  const isMeantAsSeam = ({ value: id }: Mention): boolean => id.includes("/") && !elementIds.has(id);
  return [
    ...[...model.seams].flatMap(([id, paths]) =>
      paths.filter((path) => !included.has(path)).flatMap((path) => judge(id, path, 1, "never shows")),
    ),
    ...outlines.flatMap(({ file, injectsInto }) =>
      injectsInto.filter(isMeantAsSeam).flatMap(({ value, line }) => judge(value, file, line, "injects nothing")),
    ),
  ];
}
