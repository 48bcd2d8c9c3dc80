import { type Diagnostic, describe, messageOf } from "../core/diagnostic.ts";

/** A mistake in what the user gave. It is shown as its message alone, with no stack trace. */
export class UserError extends Error {
  constructor(message: string) {
    super(message);
    // Vite's own command prints the stack of whatever a plugin throws.
    this.stack = message;
  }
}

/** A mistake that lies in one file. */
export class FileFailure extends UserError {
  diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(describe(diagnostic));
    this.diagnostic = diagnostic;
  }
}

/** Why one file cannot be used, thrown by a reader that does not know the file's name. */
export class Unreadable extends Error {
  line: number;

  constructor(message: string, line = 1) {
    super(message);
    this.line = line;
  }
}

/** Names `file` for whatever reading it threw. `consequence` follows the name, as in "is left out". */
export function toDiagnostic(file: string, consequence: string, error: unknown): Diagnostic {
  // A system error's own message holds the file's place on this machine.
  const reason = (error as NodeJS.ErrnoException).syscall
    ? `it cannot be read (${(error as NodeJS.ErrnoException).code})`
    : messageOf(error);
  const line = error instanceof Unreadable ? error.line : 1;
  return { severity: "error", file, line, message: `${consequence}: ${reason.replace(/(?<![.?])$/, ".")}` };
}

/** For a file that the whole app depends on. */
export function orRefuse<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new FileFailure(toDiagnostic(file, "is not valid", error));
  }
}
