import { validateRegExpLiteral } from "@eslint-community/regexpp";
import { type ParseResult, parseSync, Visitor } from "vite";
import { type Diagnostic, messageOf } from "../core/diagnostic.ts";
import { FRAMEWORK } from "../core/paths.ts";
import { lineAt } from "./text.ts";

export interface Parsable {
  /** The file as it is spelt on disk, for messages. */
  name: string;
  text: string;
  isTypeScript: boolean;
}

export function parse({ text, isTypeScript }: Parsable, sourceType: "module" | "script" = "module"): ParseResult {
  const options = { sourceType, showSemanticErrors: !isTypeScript, preserveParens: false };
  return parseSync(isTypeScript ? "script.ts" : "script.js", text, options);
}

export function findSyntaxError(source: Parsable, sourceType: "module" | "script"): Diagnostic | undefined {
  return syntaxErrorOf(parse(source, sourceType), source);
}

export function syntaxErrorOf(parsed: ParseResult, { name, text }: Parsable): Diagnostic | undefined {
  const error = parsed.errors.find(({ severity }) => severity === "Error");
  const fault = error
    ? { offset: error.labels.at(-1)?.start ?? 0, reason: error.message }
    : findBadPattern(parsed, name, text);
  if (!fault) return undefined;
  const line = lineAt(text, Math.min(fault.offset, text.trimEnd().length));
  return {
    severity: "error",
    file: name,
    line,
    message: `does not parse: ${fault.reason.replace(/\.?$/, ".")}`,
    fatal: true,
  };
}

/** The parser does not look inside a regular expression, and a browser refuses a whole chunk for a bad one. */
function findBadPattern(
  parsed: ParseResult,
  name: string,
  text: string,
): { offset: number; reason: string } | undefined {
  // The framework's own libraries are large, and have been through a build.
  if (name.startsWith(`${FRAMEWORK}/js/`)) return undefined;
  // A literal cannot follow a word's character or a dot, as the slashes in paths do.
  if (!/(?<![\w."'`/*<])\/(?![/*])|\b(return|case|of|in)\//.test(text)) return undefined;
  let fault: { offset: number; reason: string } | undefined;
  new Visitor({
    Literal(node) {
      try {
        if ("regex" in node) validateRegExpLiteral(`/${node.regex.pattern}/${node.regex.flags}`);
      } catch (error) {
        fault ??= { offset: node.start, reason: messageOf(error) };
      }
    },
  }).visit(parsed.program);
  return fault;
}
