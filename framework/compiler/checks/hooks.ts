import type { Diagnostic } from "../../core/diagnostic.ts";
import { didYouMeanIfNear, findTypo } from "../../core/nearest.ts";
import { INITIALIZE } from "../../core/paths.ts";
import { hasPhase } from "../../core/phases.ts";
import type { Model } from "../model.ts";
import { findFaultyExtend, findPoints, prefixOf } from "../points.ts";
import type { Script } from "../script.ts";
import { findHookSlip } from "./hook-results.ts";
import { isOfUnusedModule, type Vocabulary } from "./vocabulary.ts";

/** Every `/start` and `/end` whose name is written out. */
export function offeredPoints(model: Model): string[] {
  const functions = findPoints(model).flatMap((point) => (point.isComputed ? [] : point.id));
  return [...new Set([INITIALIZE, ...functions])].flatMap((id) => [`${id}/start`, `${id}/end`]);
}

export function checkHooks(model: Model, vocabulary: Vocabulary): Diagnostic[] {
  const scripts = [...model.scripts.modules.values()];
  const faultyExtends = new Map(scripts.map((script) => [script, findFaultyExtend(script)]));
  const ofExtends = [...faultyExtends.values()].filter((fault) => fault !== undefined);
  if (model.tree.hooks.size === 0) return ofExtends;

  const offered = offeredPoints(model);
  const isOffered = new Set(offered);
  const computed = findPoints(model).filter((point) => point.isComputed);
  // The fault is in the script that should offer the point, so its hooks are not to blame.
  const unreadable = scripts.filter((script) => script.problem?.isSyntax || faultyExtends.get(script)).map(prefixOf);

  function judge(point: string): Pick<Diagnostic, "severity" | "message"> | undefined {
    if (isOffered.has(point) || unreadable.some((prefix) => point.startsWith(prefix))) return undefined;
    const isOfPresentFile = model.scripts.modules.has(`/mod/${/^.*?\.m?js(?=\/)/.exec(point)}`);
    // Where a script's own point is the likelier story, only a call proves a plain event.
    const isEvent = isOfPresentFile
      ? vocabulary.isArgument(point, /callJsExtensions|call/)
      : vocabulary.mayCompute(point);
    if (isEvent) return undefined;
    if (hasPhase(point) && computed.some(({ id }) => point.startsWith(id))) return undefined;
    const message = `never runs: nothing offers the point "${point}".`;
    const fix = findFix(point, offered);
    if (fix) return { severity: "error", message: `${message} ${fix}` };
    if (isOfUnusedModule(model, point)) return undefined;
    return { severity: isOfPresentFile ? "error" : "warning", message: message + didYouMeanIfNear(point, offered) };
  }

  const ofHooks = [...model.tree.hooks].flatMap(([point, files]) => {
    const verdict = judge(point);
    return files.flatMap(({ path, source }) => [
      ...(verdict ? [{ ...verdict, file: source, line: 1 }] : []),
      ...checkHookFile(model.scripts.modules.get(path) as Script, point),
    ]);
  });
  return [...ofExtends, ...ofHooks];
}

function findFix(point: string, offered: string[]): string | undefined {
  if (offered.includes(`${point}/start`)) return `Put it in "${point}/start" or "${point}/end".`;
  const renamed = point.replace(/\/(before|pre)$/, "/start").replace(/\/(after|post)$/, "/end");
  if (offered.includes(renamed)) return `Did you mean "${renamed}"?`;
  const withoutFile = (id: string): string => id.replace(/(?<=^[^/]+\/[^/]+\/).*?\.m?js\//, "");
  const withoutEnding = (id: string): string => id.replace(/\.(m?js|ts)\//, "/");
  const wanted = point.replace(/^mod\//, "");
  const sameFunction = offered.find((id) => withoutFile(id) === wanted || withoutEnding(id) === withoutEnding(wanted));
  if (sameFunction) return `A point holds its file's name, ending in .js. Did you mean "${sameFunction}"?`;
  const typo = findTypo(point, offered);
  return typo && `Did you mean "${typo}"?`;
}

function checkHookFile(script: Script, point: string): Diagnostic[] {
  const file = script.name;
  if (script.problem) return [];
  const slip = findHookSlip(script);
  if (!script.hasDefault || slip?.kind === "notFunction") {
    const message =
      "never runs as a hook: it has no default export that is a function. Write `export default (call) => {}`.";
    return [{ severity: "error", file, line: slip?.line ?? 1, message }];
  }
  if (!slip || !hasPhase(point)) return [];
  const remedy = point.endsWith("/end")
    ? "Set call.result."
    : "Change call.args, set call.error, or set call.skip and call.result.";
  return [{ severity: "warning", file, line: slip.line, message: `returns a value, which is ignored. ${remedy}` }];
}
