import { createHash } from "node:crypto";
import { validateRegExpLiteral } from "@eslint-community/regexpp";
import { type ESTree, type ParseResult, parseSync, Visitor } from "vite";
import { groupBy, remember } from "../core/collections.ts";
import { type Diagnostic, messageOf } from "../core/diagnostic.ts";
import { type Fault, findTooDeep, MAX_DEPTH } from "./depth-limit.ts";
import { findFirstOfFlood } from "./error-flood.ts";
import { lineAt } from "./text.ts";

export interface Parsable {
  /** The file as it is spelt on disk, for messages. */
  name: string;
  text: string;
  isTypeScript: boolean;
  /** It lies in a home, and so goes to the browser as it is. */
  isUnbundled?: boolean;
  /** It comes with Seamwork, whose tests have vetted it. The largest scripts of most apps are among these. */
  isVetted?: boolean;
}

/** Why the parser was given nothing, for each result that is empty for that reason. */
const refusals = new WeakMap<ParseResult, Fault>();

/** Whether the parser may have a long script, by a hash of its text. Each is parsed several times in a compile. */
const verdicts = new Map<string, Fault | undefined>();
const LONG_SCRIPT = 2000;
/** A server sees a new text with each edit, for as long as it runs. */
const MAX_VERDICTS = 20_000;

export function parse(source: Parsable, sourceType: "module" | "script" = "module"): ParseResult {
  const { text, isTypeScript, isUnbundled = sourceType === "script" } = source;
  const limit = isUnbundled ? MAX_DEPTH.unbundled : MAX_DEPTH.bundled;
  const name = isTypeScript ? "script.ts" : "script.js";
  const options = { sourceType, showSemanticErrors: !isTypeScript, preserveParens: false };
  if (source.isVetted) return parseSync(name, text, { ...options, showSemanticErrors: false });

  const vet = (): Fault | undefined => findFirstOfFlood(text, name, options) ?? findTooDeep(text, name, limit);
  const hash = text.length > LONG_SCRIPT && createHash("sha1").update(text).digest("hex");
  if (verdicts.size > MAX_VERDICTS) verdicts.clear();
  const refusal = hash ? remember(verdicts, `${name} ${sourceType} ${limit} ${hash}`, vet) : vet();
  const parsed = parseSync(name, refusal ? "" : text, options);
  if (refusal) refusals.set(parsed, refusal);
  return parsed;
}

/** For a script that only the bundler parses. The ending of `name` says its language. */
export function findDepthError(text: string, name: string): Diagnostic | undefined {
  const fault = findTooDeep(text, name, MAX_DEPTH.bundled);
  return fault && syntaxError(name, text, fault.offset, fault.reason);
}

export function findSyntaxError(source: Parsable, sourceType: "module" | "script"): Diagnostic | undefined {
  return syntaxErrorOf(parse(source, sourceType), source);
}

export function syntaxErrorOf(parsed: ParseResult, { name, text, isVetted }: Parsable): Diagnostic | undefined {
  const error = parsed.errors.find(({ severity }) => severity === "Error");
  const fault = error
    ? { offset: error.labels.at(-1)?.start ?? 0, reason: error.message }
    : (refusals.get(parsed) ?? (isVetted ? undefined : findBadPattern(parsed, text)));
  return fault && syntaxError(name, text, fault.offset, fault.reason);
}

/** The parser does not look inside a regular expression, and a browser refuses a whole chunk for a bad one. */
function findBadPattern(parsed: ParseResult, text: string): Fault | undefined {
  // A literal cannot follow a word's character or a dot, as the slashes in paths do.
  if (!/(?<![\w."'`/*<])\/(?![/*])|\b(return|case|of|in)\//.test(text)) return undefined;
  for (const node of literalsOf(parsed.program)) {
    try {
      if ("regex" in node) validateRegExpLiteral(`/${node.regex.pattern}/${node.regex.flags}`);
    } catch (error) {
      return { offset: node.start, reason: messageOf(error) };
    }
  }
  return undefined;
}

function literalsOf(program: ESTree.Program): ESTree.Node[] {
  const literals: ESTree.Node[] = [];
  try {
    new Visitor({ Literal: (node) => void literals.push(node) }).visit(program);
    return literals;
  } catch {
    // The library's visitor is faster, but it recurses, and a long chain overflows the stack.
    return stepsOf(program).flatMap(({ node }) => (node.type === "Literal" ? node : []));
  }
}

/** The specifier of an `import()`, where it is written out and not computed. */
export function literalSpecifier(text: string, { start, end }: { start: number; end: number }): string | undefined {
  return /^(["'`])([^"'`\\$]*)\1$/.exec(text.slice(start, end))?.[2];
}

/** A node, with the way up from it. */
export interface Step {
  node: ESTree.Node;
  parent: Step | undefined;
}

/** Every node of a program, outer ones first. The library's visitor does not say where a node lies. */
export function stepsOf(program: ESTree.Program): Step[] {
  const steps: Step[] = [{ node: program, parent: undefined }];
  for (const parent of steps) {
    for (const child of Object.values(parent.node).flat())
      if (child?.type && "start" in child) steps.push({ node: child, parent });
  }
  return steps.sort((a, b) => a.node.start - b.node.start);
}

export function isFunction(
  node: ESTree.Node | null | undefined,
): node is ESTree.Function | ESTree.ArrowFunctionExpression {
  return /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/.test(node?.type ?? "");
}

export function enclosingFunction({ parent }: Step): ESTree.Node | undefined {
  let step = parent;
  while (step && !isFunction(step.node)) step = step.parent;
  return step?.node;
}

const declarations = new WeakMap<Step[], Map<string, Step[]>>();

/** The function or initial value that `name` is declared as, where it is declared just once. */
export function declaredAs(name: string, steps: Step[]): ESTree.Node | undefined {
  const byName = declarations.get(steps) ?? groupBy(steps, ({ node }) => declaredName(node));
  declarations.set(steps, byName);
  const [only, other] = byName.get(name) ?? [];
  if (!only || other) return undefined;
  return only.node.type === "VariableDeclarator" ? (only.node.init ?? undefined) : only.node;
}

function declaredName(node: ESTree.Node): string | undefined {
  const isDeclaration = node.type === "FunctionDeclaration" || node.type === "VariableDeclarator";
  return isDeclaration && node.id?.type === "Identifier" ? node.id.name : undefined;
}

/** Why an imported JSON file cannot be used, if it cannot. */
export function findJsonError(text: string, file: string): Diagnostic | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    const offset = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? text.length);
    return syntaxError(file, text, offset, messageOf(error));
  }
}

function syntaxError(file: string, text: string, offset: number, reason: string): Diagnostic {
  const line = lineAt(text, Math.min(offset, text.trimEnd().length));
  return {
    severity: "error",
    file,
    line,
    message: `does not parse: ${reason.replace(/\.?$/, ".")}`,
    fatal: true,
    isSyntax: true,
  };
}
