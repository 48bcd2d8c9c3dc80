import { type Diagnostic, formatDiagnostic, messageOf } from "../core/diagnostic.ts";
import type { Reported } from "./api.ts";

const MAX_DIAGNOSTICS = 1000;

export const diagnostics: Reported[] = [];
const byLine = new Map<string, Reported>();

/** A failure that already knows which file to name. */
export class Failure extends Error {
  diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(formatDiagnostic(diagnostic));
    this.diagnostic = diagnostic;
  }
}

/** The one way out for every failure: a console line, and an entry in `space.diagnostics`. */
export function report(diagnostic: Diagnostic, cause?: unknown): void {
  const line = formatDiagnostic(diagnostic);
  const known = byLine.get(line);
  if (known && diagnostics.includes(known)) {
    known.count++;
    return;
  }

  const entry = { ...diagnostic, count: 1, stack: (cause as Error | undefined)?.stack };
  byLine.set(line, entry);
  if (diagnostics.push(entry) > MAX_DIAGNOSTICS) byLine.delete(formatDiagnostic(diagnostics.shift() as Reported));
  console[diagnostic.severity === "error" ? "error" : "warn"](line);
}

export function reportError(file: string, message: string, cause?: unknown): void {
  const detail = messageOf(cause).replace("[seamwork] ", "");
  report({ severity: "error", file, message: cause === undefined ? message : `${message} Cause: ${detail}` }, cause);
}
