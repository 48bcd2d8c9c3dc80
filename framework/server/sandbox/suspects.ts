// Mistakes in a skill's files for which an interpreter gives a misleading error, or none.
import { isUtf8 } from "node:buffer";
import { explainHiding, moduleHiddenBy } from "../../core/python-modules.ts";
import { languageOf, mustBeUtf8 } from "../../core/skill-scripts.ts";
import type { StagedFile } from "./archive.ts";

/** Notes for the end of `stderr`, about the scripts in the language of `entry`. */
export function nameSuspects(files: Map<string, StagedFile>, entry: string, hasFailed: boolean): string[] {
  const source = String(files.get(entry)?.content);
  const isImported = (name: string): boolean =>
    new RegExp(String.raw`^[ \t]*(from |import (.*, *)?)${name}\b`, "m").test(source);

  return [...files].flatMap(([file, { content }]) => {
    if (languageOf(file) !== languageOf(entry)) return [];
    const hidden = moduleHiddenBy(file);
    // The standard library imports its own modules too, so any failure may be this one.
    if (hidden && (hasFailed || isImported(hidden))) return `${file} ${explainHiding(hidden)}`;
    return mustBeUtf8(file) && !isUtf8(content)
      ? `${file} is not UTF-8 text, and may be misread. Save it as UTF-8.`
      : [];
  });
}
