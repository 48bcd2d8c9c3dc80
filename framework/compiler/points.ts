import { type ESTree, Visitor } from "vite";
import type { Model } from "./model.ts";
import type { Script } from "./script.ts";
import { parse } from "./syntax.ts";
import { lineAt } from "./text.ts";

/** A call of `space.extend`. */
export interface Point {
  /** Such as `acme/notes/store.js/save`. Where the name is computed, it ends at the slash before it. */
  id: string;
  isComputed: boolean;
  script: Script;
  line: number;
  /** The export, and then the properties, through which the function can be reached from outside. */
  exportPath: string[] | undefined;
}

const pointsByScript = new WeakMap<Script, Point[]>();

/** Every function that the model's scripts open to hooks. */
export function findPoints(model: Model): Point[] {
  const scripts = [...model.scripts.modules.values()].filter(({ text }) => text.includes("extend"));
  return scripts.flatMap((script) => {
    if (!pointsByScript.has(script)) pointsByScript.set(script, readPoints(script));
    return pointsByScript.get(script) ?? [];
  });
}

function readPoints(script: Script): Point[] {
  const { program } = parse(script);
  const exportPaths = findExportPaths(program);
  const points: Point[] = [];

  function CallExpression(call: ESTree.CallExpression): void {
    const { callee, arguments: args } = call;
    const isExtend = nameOfKey(callee.type === "MemberExpression" ? callee.property : callee) === "extend";
    if (!isExtend || args[0]?.type !== "MetaProperty" || !args[1]) return;
    const name = args.length > 2 ? textOf(args[1]) : functionNameOf(args[1]);
    points.push({
      id: `${script.owner.replace(/^\/(mod\/)?/, "")}/${name ?? ""}`,
      isComputed: name === undefined,
      script,
      line: lineAt(script.text, call.start),
      exportPath: exportPaths.get(call),
    });
  }
  new Visitor({ CallExpression }).visit(program);
  return points;
}

function textOf(node: ESTree.Node): string | undefined {
  if (node.type === "TemplateLiteral" && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
  return node.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

function nameOfKey(node: ESTree.Node): string | undefined {
  return node.type === "Identifier" ? node.name : textOf(node);
}

function functionNameOf(node: ESTree.Node): string | undefined {
  return node.type === "FunctionExpression" ? node.id?.name : nameOfKey(node);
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
