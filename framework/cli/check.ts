import { loadApp } from "../compiler/app.ts";
import { check as findDiagnostics } from "../compiler/checks/index.ts";
import { FileFailure } from "../compiler/errors.ts";
import { createModels } from "../compiler/model.ts";
import { writeTypes } from "../compiler/types.ts";
import { type Diagnostic, describe } from "../core/diagnostic.ts";
import { plural } from "../core/plural.ts";
import type { Flags } from "./flags.ts";
import { readApp } from "./options.ts";
import { say } from "./terminal.ts";

function diagnose(app: string | undefined, flags: Flags): Diagnostic[] {
  try {
    const models = createModels(loadApp({ ...readApp(app, flags), audience: "owner" }));
    writeTypes(models[0]);
    return findDiagnostics(models);
  } catch (error) {
    // A bad config is a finding like any other, for a tool that reads the JSON.
    if (error instanceof FileFailure) return [error.diagnostic];
    throw error;
  }
}

export function check(app: string | undefined, flags: Flags): void {
  const found = diagnose(app, flags);
  const errors = found.filter(({ severity }) => severity === "error").length;
  process.exitCode = (flags.strict ? found.length : errors) > 0 ? 1 : 0;

  if (flags.json) {
    const diagnostics = found.map(({ severity, file, line = 1, message }) => ({ severity, file, line, message }));
    console.log(JSON.stringify({ diagnostics }, null, 2));
    return;
  }
  for (const diagnostic of found) say(`${diagnostic.severity}: ${describe(diagnostic)}`);
  say(
    found.length === 0
      ? "Found no mistakes."
      : `Found ${plural(errors, "error")} and ${plural(found.length - errors, "warning")}.`,
  );
}
