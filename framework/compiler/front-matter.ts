import { Unreadable } from "./errors.ts";
import { lineAt, readDataBytes, toText } from "./text.ts";

/** Where it is not valid YAML, each line is parsed by itself. */
const MAX_FRONT_MATTER_LINES = 5000;

export interface Parts {
  frontMatter: string;
  linesBefore: number;
  body: string;
}

/** Splits a Markdown file with `\n` line ends. `fences` is the pattern of what may open its front matter. */
export function splitFrontMatter(text: string, fences = /(---)[^\S\n]*\n/y): Parts {
  fences.lastIndex = skipPreamble(text);
  const opening = fences.exec(text);
  if (!opening) return { frontMatter: "", linesBefore: 0, body: text };

  const linesBefore = lineAt(text, opening.index);
  const rest = text.slice(fences.lastIndex);
  // Not `^` and `$`, for which U+2028 in a description would end a line.
  const fence = opening[1] === "---" ? /(?<![^\n])---[^\S\n]*(\n|$)/ : /(?<![^\n])\+\+\+[^\S\n]*(\n|$)/;
  const closing = fence.exec(rest);
  if (!closing) throw new Unreadable(`its front matter has no closing "${opening[1]}"`, linesBefore);
  if (closing.index > MAX_FRONT_MATTER_LINES && lineAt(rest, closing.index) > MAX_FRONT_MATTER_LINES) {
    throw new Unreadable(`its front matter is longer than ${MAX_FRONT_MATTER_LINES} lines`, linesBefore);
  }
  return {
    frontMatter: rest.slice(0, closing.index),
    linesBefore,
    body: rest.slice(closing.index + closing[0].length),
  };
}

/** A file's front matter alone. To decode every body as well would double the time that a listing spends outside YAML. */
export function readFrontMatter(location: string): Omit<Parts, "body"> {
  const bytes = readDataBytes(location);
  const fence = bytes.indexOf("\n---\n");
  const head = fence < 0 ? "" : toText(bytes.subarray(0, fence + "\n---\n".length));
  return splitFrontMatter(head.startsWith("---\n") ? head : toText(bytes));
}

/** The offset after any blank lines and HTML comments. */
function skipPreamble(text: string): number {
  const filler = /\s+|<!--.*?-->/sy;
  let offset = 0;
  while (filler.test(text)) offset = filler.lastIndex;
  return offset;
}
