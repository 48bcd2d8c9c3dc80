import fs from "node:fs";
import type { Diagnostic } from "../core/diagnostic.ts";
import { toDiagnostic, Unreadable } from "./errors.ts";

const MAX_DATA_BYTES = 1024 * 1024;

const lenient = new TextDecoder();
const strict = new TextDecoder("utf-8", { fatal: true });

/** Reads markup, styles or code as a browser would: bad bytes are replaced, and here reported. */
export function readSource(location: string, file: string, problems: Diagnostic[]): string {
  try {
    const bytes = fs.readFileSync(location);
    const text = lenient.decode(bytes);
    if (text.includes("\uFFFD") && !bytes.includes("\uFFFD")) {
      const line = lineAt(text, text.indexOf("\uFFFD"));
      problems.push({ severity: "warning", file, line, message: "shows wrong characters. Save it as UTF-8." });
    }
    return text;
  } catch (error) {
    problems.push(toDiagnostic(file, "counts as empty", error));
    return "";
  }
}

/** Reads a skill or a YAML or JSON file, where a misread gate or key would do harm. */
export function readData(location: string): string {
  if (fs.statSync(location).size > MAX_DATA_BYTES) throw new Unreadable("it is larger than 1 MB");
  const bytes = fs.readFileSync(location);
  try {
    return strict.decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Unreadable("it is not UTF-8 text. Save it as UTF-8");
  }
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** Blank lines in front keep the line numbers of inline code those of its file. */
export function padded(text: string, line: number): string {
  return "\n".repeat(line - 1) + text;
}
