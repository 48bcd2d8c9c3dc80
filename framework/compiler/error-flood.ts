// The parser goes on after most mistakes, and quotes the whole line for each. Thousands of them on one long line would
// take gigabytes, so such a script is first tried in short lines.
import { type ParserOptions, parseSync } from "vite";
import { type Fault, mayEndParser } from "./depth-limit.ts";
import { forEachToken } from "./tokens.ts";

/** More than can come of a line break in a regular expression that was taken for code. */
const MANY_ERRORS = 100;
const MANY_BACKSLASHES = 4 * MANY_ERRORS;
const LONG_LINE = /(?<![^\n])[^\n]{2000}/;
const SHORT_LINE = 200;

/** The first mistake of a script that has too many to be parsed as it is. `name` tells the parser its language. */
export function findFirstOfFlood(text: string, name: string, options: ParserOptions): Fault | undefined {
  if (!LONG_LINE.test(text) && text.split("\\").length <= MANY_BACKSLASHES) return undefined;
  const lines = toShortLines(text);
  const trial = lines.join("\n");
  if (mayEndParser(trial, name)) return undefined;

  const { errors } = parseSync(name, trial, options);
  const [first] = errors;
  if (!first || errors.length <= MANY_ERRORS) return undefined;
  return { offset: withoutBreaks(first.labels.at(-1)?.start ?? 0, lines), reason: first.message };
}

/** Each stray backslash is a mistake, so the text ends when there have been enough. */
function toShortLines(text: string): string[] {
  const lines: string[] = [];
  let start = 0;
  let last = 0;
  let backslashes = 0;
  forEachToken(text, (token, end) => {
    if (end - start > SHORT_LINE && (token === ";" || token === "," || token === "}")) {
      lines.push(text.slice(start, end));
      start = end;
    }
    last = end;
    return token !== "\\" || ++backslashes < MANY_BACKSLASHES;
  });
  return [...lines, text.slice(start, last)];
}

function withoutBreaks(offset: number, lines: string[]): number {
  let end = 0;
  for (const [breaks, line] of lines.entries()) {
    end += line.length;
    if (offset - breaks <= end) return offset - breaks;
  }
  return end;
}
