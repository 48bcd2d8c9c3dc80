import { asWarning, type Diagnostic, describe } from "../../core/diagnostic.ts";
import { compareText } from "../../core/order.ts";
import { BOOT_SCRIPT, isInSkill } from "../../core/paths.ts";
import { type Model, type Models, withAllPages } from "../model.ts";
import { lineAt } from "../text.ts";
import { checkAgents } from "./agents.ts";
import { checkApi } from "./api.ts";
import { checkHooks } from "./hooks.ts";
import { checkLoops } from "./loops.ts";
import { checkPlaces } from "./places.ts";
import { checkSeams } from "./seams.ts";
import { checkSkillScripts } from "./skill-scripts.ts";
import { checkSkills } from "./skills.ts";
import { Vocabulary, withoutComments } from "./vocabulary.ts";

const results = new WeakMap<Models, Diagnostic[]>();

/** All that can be found wrong without a browser, each thing once, by file and line. */
export function check(models: Models): Diagnostic[] {
  if (!results.has(models)) {
    // Only the whole tree has every seam, point and tag that a file may count on.
    const all = [...models.flatMap(problemsOf), ...findMistakes(withAllPages(models))];
    const distinct = [...new Map(all.map((diagnostic) => [describe(diagnostic), diagnostic])).values()];
    results.set(
      models,
      distinct.sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0)),
    );
  }
  return results.get(models) ?? [];
}

/** What came up while the files were read. */
export function problemsOf(model: Model): Diagnostic[] {
  return [
    ...model.app.diagnostics,
    ...[...model.pages, ...model.components.values()].flatMap(({ path, problems, findings }) =>
      // Markup beside a skill may be a template for some other project.
      [...problems, ...findings].map((each) => (each.fatal && isInSkill(path) ? asWarning(each) : each)),
    ),
    ...[...model.gates.values()].flatMap((gate) => gate.problems),
    ...model.scripts.diagnostics,
    ...model.skills.index.diagnostics,
    ...[...model.listings.values()].flatMap((listing) => listing.files.flatMap((file) => file.problem ?? [])),
  ];
}

function findMistakes(model: Model): Diagnostic[] {
  const vocabulary = new Vocabulary(model);
  const checks = [
    checkSeams,
    checkHooks,
    checkPlaces,
    checkLoops,
    checkApi,
    checkSkills,
    checkSkillScripts,
    checkAgents,
    checkBootScript,
    checkLateListeners,
  ];
  return checks.flatMap((run) => run(model, vocabulary));
}

/** The usual way to register with Alpine, which has started by the time that a component's script runs. */
function checkLateListeners({ components, scripts, pages }: Model): Diagnostic[] {
  const early = new Set(pages.flatMap((page) => page.scripts));
  const paths = new Set([...components.values()].flatMap((component) => component.scripts));
  return [...paths].flatMap((path): Diagnostic[] => {
    const { name = "", text = "" } = scripts.modules.get(path) ?? {};
    const offset =
      early.has(path) || /(window|globalThis)\.Alpine\b/.test(text)
        ? -1
        : withoutComments(text).search(/addEventListener\(\s*["'`]alpine:init/);
    const message = "waits for alpine:init, which is over when a component's script runs. Call Alpine.data directly.";
    return offset < 0 ? [] : [{ severity: "error", file: name, line: lineAt(text, offset), message }];
  });
}

function checkBootScript({ tree }: Model): Diagnostic[] {
  const message = "never runs: the boot script cannot be replaced. Hook _core/framework/initializer.js/initialize/end.";
  return tree.files.get(BOOT_SCRIPT)?.layer === 0 ? [] : [{ severity: "warning", file: BOOT_SCRIPT, line: 1, message }];
}
