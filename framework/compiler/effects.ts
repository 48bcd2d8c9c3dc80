import type { ESTree } from "vite";
import { enclosingFunction, type Parsable, parse, stepsOf } from "./syntax.ts";

const LASTING_CALLS = /^(addEventListener|setInterval|define|observe|subscribe|effect|append|appendChild)$/;

function calleeOf({ callee }: ESTree.CallExpression): string {
  const name = callee.type === "MemberExpression" ? callee.property : callee;
  return name.type === "Identifier" ? name.name : "";
}

/** A call at a script's top level whose effect a second version of the script would not replace. */
export function findLastingCall(source: Parsable): string | undefined {
  const calls = stepsOf(parse(source).program).flatMap((step) =>
    step.node.type === "CallExpression" && !enclosingFunction(step) ? step.node : [],
  );
  return calls.map(calleeOf).find((name) => LASTING_CALLS.test(name));
}

/** Whether a classic script declares a global that cannot be declared a second time. */
export function declaresOnce(code: string): boolean {
  const { body } = parse({ name: "", text: code, isTypeScript: false }, "script").program;
  return body.some(
    (node) => node.type === "ClassDeclaration" || (node.type === "VariableDeclaration" && node.kind !== "var"),
  );
}
