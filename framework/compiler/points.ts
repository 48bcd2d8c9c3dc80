import type { ESTree } from "vite";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Model } from "./model.ts";
import type { Script } from "./script.ts";
import { declaredAs, isFunction, parse, type Step, stepsOf } from "./syntax.ts";
import { lineAt } from "./text.ts";

/** A call of `space.extend`. */
export interface Point {
  /** Such as `acme/notes/store.js/save`. Where the name is computed, it ends at the slash before it. */
  id: string;
  isComputed: boolean;
  script: Script;
  /** The export, and then the properties, through which the function can be reached from outside. */
  exportPath: string[] | undefined;
}

const pointsByScript = new WeakMap<Script, Point[]>();

/** Every function that the model's scripts open to hooks. */
export function findPoints(model: Model): Point[] {
  const scripts = [...model.scripts.modules.values()].filter(({ text }) => /import\.meta\s*,/.test(text));
  return scripts.flatMap((script) => {
    if (!pointsByScript.has(script)) pointsByScript.set(script, readPoints(script));
    return pointsByScript.get(script) ?? [];
  });
}

/** What each of a script's points starts with. */
export function prefixOf({ owner }: Script): string {
  return `${owner.replace(/^\/(mod\/)?/, "")}/`;
}

/** A call of `space.extend` that is sure to throw, since it does not start with `import.meta`. */
export function findFaultyExtend(script: Script): Diagnostic | undefined {
  const { name, text } = script;
  if (!/\bspace\.extend\((?!\s*import\.meta\s*,)/.test(text)) return undefined;
  const sourceOf = ({ start, end }: ESTree.Node): string => text.slice(start, end);
  const faulty = stepsOf(parse(script).program).find(({ node }) => {
    const first = node.type === "CallExpression" && sourceOf(node.callee) === "space.extend" && node.arguments[0];
    return first && (textOf(first) !== undefined || sourceOf(first) === "import.meta.url" || isFunction(first));
  });
  const message = "calls space.extend in a way that throws. Write space.extend(import.meta, function name() {}).";
  return faulty && { severity: "error", file: name, line: lineAt(text, faulty.node.start), message };
}

function readPoints(script: Script): Point[] {
  const { program } = parse(script);
  const exportPaths = findExportPaths(program);
  const steps = stepsOf(program);

  // A helper that is handed `import.meta` may offer points under any name.
  const calls = steps.flatMap(({ node }) =>
    node.type === "CallExpression" && node.arguments[0]?.type === "MetaProperty" ? node : [],
  );
  return calls.map((call) => {
    const {
      callee,
      arguments: [, second, third],
    } = call;
    const isExtend = nameOfKey(callee.type === "MemberExpression" ? callee.property : callee) === "extend";
    const name = isExtend && second ? (third ? textOf(second) : functionNameOf(second, steps)) : undefined;
    return {
      id: prefixOf(script) + (name ?? ""),
      isComputed: name === undefined,
      script,
      exportPath: exportPaths.get(call),
    };
  });
}

function textOf(node: ESTree.Node): string | undefined {
  if (node.type === "TemplateLiteral" && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
  return node.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

function nameOfKey(node: ESTree.Node): string | undefined {
  return node.type === "Identifier" ? node.name : textOf(node);
}

function functionNameOf(node: ESTree.Node, steps: Step[]): string | undefined {
  const variable = node.type === "Identifier" ? node.name : undefined;
  const value = variable ? declaredAs(variable, steps) : node;
  return isFunction(value) ? (value.id?.name ?? variable) : undefined;
}

/** For each expression that an export holds, directly or in an object literal, the way to it. */
function findExportPaths(program: ESTree.Program): Map<ESTree.Node, string[]> {
  const paths = new Map<ESTree.Node, string[]>();
  const values = new Map<string | undefined, ESTree.Node | null>();

  function note(node: ESTree.Node | null | undefined, path: string[]): void {
    if (!node) return;
    paths.set(node, path);
    for (const property of node.type === "ObjectExpression" ? node.properties : []) {
      const key = property.type === "Property" && !property.computed ? nameOfKey(property.key) : undefined;
      if (key !== undefined && property.type === "Property") note(property.value, [...path, key]);
    }
  }

  for (const statement of program.body) {
    const isExport = statement.type === "ExportNamedDeclaration";
    const declaration = isExport ? statement.declaration : statement;
    for (const { id, init } of declaration?.type === "VariableDeclaration" ? declaration.declarations : []) {
      values.set(nameOfKey(id), init);
      if (isExport && id.type === "Identifier") note(init, [id.name]);
    }
    for (const { local, exported } of isExport ? statement.specifiers : []) {
      note(values.get(nameOfKey(local)), [nameOfKey(exported) ?? ""]);
    }
    if (statement.type === "ExportDefaultDeclaration") note(statement.declaration, ["default"]);
  }
  return paths;
}
