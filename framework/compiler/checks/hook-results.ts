import type { ESTree } from "vite";
import type { Script } from "../script.ts";
import { declaredAs, enclosingFunction, isFunction, parse, type Step, stepsOf } from "../syntax.ts";
import { lineAt } from "../text.ts";

const VALUES = ["Literal", "TemplateLiteral", "ObjectExpression", "ArrayExpression", "BinaryExpression"];
/** Methods that are called only for what they return. */
const PURE_METHODS = /^(map|filter|concat|slice|join|trim\w*|to[A-Z]\w+|replace(All)?|flat\w*)$/;

export type HookSlip = { kind: "notFunction" | "ignoredValue"; line: number };

/** A default export that is plainly no function, or one that hands over a value in a way that nobody sees. */
export function findHookSlip(script: Script): HookSlip | undefined {
  const steps = stepsOf(parse(script).program);
  const exported = steps.map(({ node }) => node).find((node) => node.type === "ExportDefaultDeclaration");
  const hook = exported && resolved(exported.declaration, steps);
  if (hook && VALUES.includes(hook.type)) return { kind: "notFunction", line: lineAt(script.text, hook.start) };
  if (!isFunction(hook) || !hook.body) return undefined;

  const inside = steps.filter(({ node }) => node.start >= hook.start && node.end <= hook.end);
  const targets = inside.flatMap(({ node }) => (node.type === "AssignmentExpression" ? node.left : []));
  const changesCall = targets.some((target) =>
    /\b(result|args|error|skip)\b[.[]|\.(result|error|skip|args)\b/.test(script.text.slice(target.start, target.end)),
  );
  if (changesCall || script.text.slice(hook.start, hook.end).includes("Object.assign(")) return undefined;

  const returns = inside.flatMap(
    (step) => (step.node.type === "ReturnStatement" && enclosingFunction(step) === hook && step.node.argument) || [],
  );
  const returned = (hook.body.type === "BlockStatement" ? returns : [hook.body]).find((node) =>
    isPlainValue(node, inside),
  );
  // With `({ result }) => { result = 1 }`, only the hook's own variable changes.
  const isTakenApart = hook.params[0]?.type === "ObjectPattern";
  const slip =
    returned ?? targets.find((target) => isTakenApart && target.type === "Identifier" && target.name === "result");
  return slip && { kind: "ignoredValue", line: lineAt(script.text, slip.start) };
}

function resolved(node: ESTree.Node, steps: Step[]): ESTree.Node | undefined {
  if (node.type === "TSSatisfiesExpression" || node.type === "TSAsExpression") return resolved(node.expression, steps);
  return node.type === "Identifier" ? declaredAs(node.name, steps) : node;
}

/** Leaves out anything that may be a promise to wait for, or a call that is made for its effect. */
function isPlainValue(written: ESTree.Node, steps: Step[]): boolean {
  const node = resolved(written, steps);
  if (!node || (node.type === "Literal" && node.value === null)) return false;
  const branches =
    node.type === "ConditionalExpression"
      ? [node.consequent, node.alternate]
      : node.type === "LogicalExpression" && [node.right];
  // A branch is not followed to its declaration, which could lead back here.
  if (branches) return branches.some((branch) => isPlainValue(branch, []));
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return VALUES.includes(node.type);
  return node.callee.property.type === "Identifier" && PURE_METHODS.test(node.callee.property.name);
}
