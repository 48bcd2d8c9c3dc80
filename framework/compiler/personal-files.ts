// Where a home's scripts lie within a version.
import { posix } from "node:path";
import { scriptFor, throwingScript } from "./forms.ts";
import type { Model } from "./model.ts";
import { entryFile } from "./page.ts";
import { standInFile } from "./personal.ts";
import { isPersonal } from "./references.ts";
import { facadeOf } from "./script.ts";

export function personalFiles(model: Model): Map<string, () => string> {
  const files = new Map<string, () => string>();
  if (model.scripts.shared.length === model.scripts.modules.size) return files;
  for (const script of model.scripts.modules.values()) {
    if (!isPersonal(model, script.owner)) continue;
    const entry = entryFile(script.path);
    const problem = model.scripts.problems.get(script.path);
    const { personal } = script;
    if (problem) files.set(entry, () => throwingScript(problem));
    if (problem || !personal) continue;

    files.set(personal.file, () => personal.code);
    files.set(entry, () => facadeOf(script, posix.relative(posix.dirname(`/${entry}`), `/${personal.file}`)));
    for (const { file, form } of personal.standIns)
      files.set(standInFile(file.path, form), () => scriptFor(model, file, form) ?? "");
  }
  return files;
}
