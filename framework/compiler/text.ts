import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { type Diagnostic, formatDiagnostic } from "../core/diagnostic.ts";
import { readInto } from "./disk.ts";
import { toDiagnostic, Unreadable } from "./errors.ts";

const MAX_DATA_BYTES = 1024 * 1024;

const scratch = Buffer.allocUnsafeSlow(MAX_DATA_BYTES + 1);
const decoder = new TextDecoder();

/** Reads markup, styles or code as a browser would: bad bytes are replaced, and here reported. */
export function readSource(location: string, file: string, problems: Diagnostic[]): string {
  try {
    const bytes = fs.readFileSync(location);
    const text = decoder.decode(bytes);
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
  return toText(readDataBytes(location));
}

/** The bytes last only until the next call. A buffer for each of thousands of files would keep the collector busy. */
export function readDataBytes(location: string): Buffer {
  const bytes = readInto(scratch, location);
  if (bytes.length > MAX_DATA_BYTES) throw new Unreadable("it is larger than 1 MB");
  if (!isUtf8(bytes)) throw new Unreadable("it is not UTF-8 text. Save it as UTF-8");
  return bytes;
}

export function toText(bytes: Uint8Array): string {
  return decoder.decode(bytes).replace(/\r\n?/g, "\n");
}

/** For a file that is first opened when it is published. It is named if it cannot be. */
export function isReadable(file: string, location: string): boolean {
  try {
    fs.accessSync(location, fs.constants.R_OK);
    return true;
  } catch (error) {
    console.error(formatDiagnostic(toDiagnostic(file, "is not published", error)));
    return false;
  }
}

/** Where the last count ended. A file may have thousands of findings, and they come mostly in order. */
let counted = { text: "", offset: 0, line: 1 };

export function lineAt(text: string, offset: number): number {
  const from = counted.text === text ? counted : { offset: 0, line: 1 };
  const breaks = text.slice(Math.min(from.offset, offset), Math.max(from.offset, offset)).split("\n").length - 1;
  counted = { text, offset, line: from.line + Math.sign(offset - from.offset) * breaks };
  return counted.line;
}

/** Blank lines in front keep the line numbers of inline code those of its file. */
export function padded(text: string, line: number): string {
  return "\n".repeat(line - 1) + text;
}
