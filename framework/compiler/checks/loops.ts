import type { Diagnostic } from "../../core/diagnostic.ts";
import type { Model } from "../model.ts";

interface Step {
  /** A seam's id or a component's path. */
  key: string;
  /** Where it is included. A seam includes its contributions with no line of its own. */
  at?: { file: string; line: number };
}

/** Seams and components that include themselves whatever happens. */
export function checkLoops(model: Model): Diagnostic[] {
  const findings: Diagnostic[] = [];
  const done = new Set<string>();

  function stepsFrom(key: string): Step[] {
    const always = model.components.get(key)?.always;
    if (always) return always.map(({ value, line }) => ({ key: value, at: { file: key, line } }));
    return (model.seams.get(key) ?? []).map((path) => ({ key: path }));
  }

  function report(loop: Step[]): void {
    const at = loop.findLast((step, index) => index > 0 && step.at)?.at as NonNullable<Step["at"]>;
    const route = loop.map((step) => step.key).join(" > ");
    const message = `includes itself, and is stopped at the first repeat: ${route}. Put this one under x-if or x-for.`;
    findings.push({ severity: "error", ...at, message });
  }

  // Depth first, with a stack of its own, since a chain may be longer than the call stack.
  for (const start of model.components.keys()) {
    const trail = done.has(start) ? [] : [{ step: { key: start } as Step, rest: stepsFrom(start) }];
    const open = new Set([start]);
    for (let last = trail.at(-1); last; last = trail.at(-1)) {
      const next = last.rest.pop();
      if (!next) {
        done.add(last.step.key);
        open.delete(last.step.key);
        trail.pop();
      } else if (open.has(next.key)) {
        const steps = trail.map(({ step }) => step);
        report([...steps.slice(steps.findIndex(({ key }) => key === next.key)), next]);
      } else if (!done.has(next.key)) {
        open.add(next.key);
        trail.push({ step: next, rest: stepsFrom(next.key) });
      }
    }
  }
  return findings;
}
