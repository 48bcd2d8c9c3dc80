import { stringsSchema, type Tool } from "../../agent/tool.ts";
import { type Diagnostic, describe } from "../../core/diagnostic.ts";

export function checkTool(find: () => Diagnostic[]): Tool {
  return {
    name: "check",
    description:
      "List the mistakes in the app's files, with file and line, as `seamwork check` does. Call it after an edit.",
    inputSchema: stringsSchema({}),
    isReadOnly: true,
    run: () =>
      find()
        .map((finding) => `${finding.severity}: ${describe(finding)}`)
        .join("\n") || "Found no mistakes.",
  };
}
