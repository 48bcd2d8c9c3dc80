import { type ESTree, Visitor } from "vite";
import type { Script } from "../script.ts";
import { parse } from "../syntax.ts";
import { lineAt } from "../text.ts";

type AnyFunction = ESTree.Function | ESTree.ArrowFunctionExpression;

const VALUES = ["Literal", "TemplateLiteral", "ObjectExpression", "ArrayExpression", "BinaryExpression"];
/** Methods that are called only for what they return. */
const PURE_METHODS = /^(map|filter|concat|slice|join|trim\w*|to[A-Z]\w+|replace(All)?|flat\w*)$/;

/** The line on which a hook returns a value, though it never changes its call. What a hook returns is ignored. */
export function findIgnoredReturn(script: Script): number | undefined {
  const { program } = parse(script);
  const hook = findDefaultFunction(program);
  if (!hook?.body) return undefined;
  const text = script.text.slice(hook.start, hook.end);
  if (/\.result\b[^=;\n]*[^=!<>]=[^=>]|Object\.assign\(/.test(text)) return undefined;

  const returned = hook.body.type === "BlockStatement" ? findReturned(program, hook) : [hook.body];
  const value = returned.find(isPlainValue);
  return value && lineAt(script.text, value.start);
}

function isFunction(node: ESTree.Node | null | undefined): node is AnyFunction {
  return /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/.test(node?.type ?? "");
}

function findDefaultFunction({ body }: ESTree.Program): AnyFunction | undefined {
  let exported: ESTree.Node | undefined = body.find((node) => node.type === "ExportDefaultDeclaration")?.declaration;
  if (exported?.type === "TSSatisfiesExpression" || exported?.type === "TSAsExpression") exported = exported.expression;
  if (exported?.type !== "Identifier") return isFunction(exported) ? exported : undefined;

  const { name } = exported;
  const declared = body.flatMap((node): (ESTree.Node | null)[] => {
    if (node.type === "FunctionDeclaration") return node.id?.name === name ? [node] : [];
    const declarations = node.type === "VariableDeclaration" ? node.declarations : [];
    return declarations.filter(({ id }) => id.type === "Identifier" && id.name === name).map(({ init }) => init);
  });
  return declared.find(isFunction);
}

/** What the hook itself returns, and not a function inside it. */
function findReturned(program: ESTree.Program, hook: AnyFunction): ESTree.Node[] {
  const returned: ESTree.Node[] = [];
  const open: AnyFunction[] = [];
  const enter = (node: AnyFunction): void => void open.push(node);
  const exit = (): void => void open.pop();
  new Visitor({
    FunctionDeclaration: enter,
    FunctionExpression: enter,
    ArrowFunctionExpression: enter,
    "FunctionDeclaration:exit": exit,
    "FunctionExpression:exit": exit,
    "ArrowFunctionExpression:exit": exit,
    ReturnStatement({ argument }) {
      if (argument && open.at(-1) === hook) returned.push(argument);
    },
  }).visit(program);
  return returned;
}

/** Leaves out anything that may be a promise to wait for, or a call that is made for its effect. */
function isPlainValue(node: ESTree.Node): boolean {
  if (node.type === "ConditionalExpression") return isPlainValue(node.consequent) || isPlainValue(node.alternate);
  if (node.type === "Literal" && node.value === null) return false;
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return VALUES.includes(node.type);
  return node.callee.property.type === "Identifier" && PURE_METHODS.test(node.callee.property.name);
}
