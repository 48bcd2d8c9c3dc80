// The native parser and bundler have no limit on recursion, and an overflow ends the process. So a script that nests
// too deeply must reach neither. An estimate clears ordinary scripts, and only the others are measured.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { type ESTree, parseSync } from "vite";
import { estimateDepth } from "./nesting.ts";

/** The bundler's threads overflow from about 1,200 levels. The parser alone takes twice what is allowed here. */
export const MAX_DEPTH = { bundled: 1000, unbundled: 5000 };
/** These take about half as much of the stack, and generated code has long chains of them. */
const LINKS = new Set(["BinaryExpression", "LogicalExpression", "MemberExpression", "IfStatement"]);
const PATIENCE_MS = 20_000;
const TRIAL = `const [library, name] = process.argv.slice(1);
  import(library).then(({ parseSync }) => parseSync(name, require("fs").readFileSync(0, "utf8"), { showSemanticErrors: true }).program);`;

/** Why a script cannot be used, and where. */
export interface Fault {
  offset: number;
  reason: string;
}

/** Where a script nests deeper than `limit`, if it does. `name` tells the parser its language. */
export function findTooDeep(text: string, name: string, limit: number): Fault | undefined {
  if (text.length <= limit) return undefined;
  const estimate = estimateDepth(text, MAX_DEPTH.unbundled);
  if (estimate <= limit) return undefined;

  const isFatal = estimate > MAX_DEPTH.unbundled && endsParser(text, name);
  const offset = isFatal ? 0 : offsetBelow(limit, parseSync(name, text, { sourceType: "unambiguous" }).program);
  const reason = `it nests more than ${limit} deep, or chains more than ${2 * limit} terms`;
  return offset === undefined ? undefined : { offset, reason };
}

/** Whether the parser would overflow on a text that is only to be parsed. */
export function mayEndParser(text: string, name: string): boolean {
  return estimateDepth(text, MAX_DEPTH.unbundled) > MAX_DEPTH.unbundled && endsParser(text, name);
}

function endsParser(text: string, name: string): boolean {
  const library = pathToFileURL(createRequire(import.meta.url).resolve("rolldown/utils")).href;
  const { status } = spawnSync(process.execPath, ["-e", TRIAL, library, name], {
    input: text,
    stdio: ["pipe", "ignore", "ignore"],
    timeout: PATIENCE_MS,
  });
  return status !== 0;
}

function offsetBelow(limit: number, program: ESTree.Program): number | undefined {
  const waiting: [node: ESTree.Node, depth: number][] = [[program, 0]];
  for (const [node, depth] of waiting) {
    if (depth > limit) return node.start;
    const below = depth + (LINKS.has(node.type) ? 0.5 : 1);
    for (const child of Object.values(node).flat()) if (child?.type) waiting.push([child, below]);
  }
  return undefined;
}
