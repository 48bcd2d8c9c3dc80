export interface Diagnostic {
  severity: "error" | "warning";
  /** A `/mod/...` path, or the name of another file of the app. */
  file: string;
  line?: number;
  /** What happened and what to do, worded to follow the file's name. */
  message: string;
  /** Set on what a build must not ship: a script that does not parse, or a missing file. */
  fatal?: boolean;
  /** Set on what is probably half typed, which a hot update holds back. */
  isSyntax?: boolean;
}

export function asWarning(diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, severity: "warning", fatal: false };
}

export function describe({ file, line, message }: Diagnostic): string {
  const place = line ? `${file}:${line}` : file;
  return `${place} ${message}`.replace(/[\r\n]\s*/g, " ");
}

export function formatDiagnostic(diagnostic: Diagnostic): string {
  return `[seamwork] ${describe(diagnostic)}`;
}

/** What was thrown, as text. Anything can be thrown, even a value that has no text. */
export function messageOf(thrown: unknown): string {
  try {
    return String((thrown as Error | undefined)?.message ?? thrown);
  } catch {
    return "a value with no description";
  }
}
