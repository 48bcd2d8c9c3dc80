import { parseSync } from "vite";
import type { ScriptLocation } from "../core/wire.ts";

/**
 * The bundler gives each script a facade: it imports a dormant script from a chunk, calls the function
 * that starts it, and exports its values. A pack that knows those names needs no request for the facade.
 * `undefined` for a facade of any other shape, which is then imported as it is.
 */
export function readFacade(code: string): ScriptLocation | undefined {
  const { program, module } = parseSync("facade.js", code, { sourceType: "module" });
  const bindings = new Map(
    module.staticImports.flatMap(({ moduleRequest, entries }) =>
      entries.map(
        (entry) => [entry.localName.value, { file: moduleRequest.value, name: entry.importName.name }] as const,
      ),
    ),
  );

  const called: string[] = [];
  const exported = new Map<string, string>();
  for (const statement of program.body) {
    if (statement.type === "ExpressionStatement") {
      const call =
        statement.expression.type === "AwaitExpression" ? statement.expression.argument : statement.expression;
      if (call.type !== "CallExpression" || call.callee.type !== "Identifier" || call.arguments.length > 0)
        return undefined;
      called.push(call.callee.name);
    } else if (statement.type === "ExportNamedDeclaration" && !statement.declaration && !statement.source) {
      for (const { local, exported: name } of statement.specifiers) {
        if ("name" in local && "name" in name) exported.set(name.name, local.name);
      }
    } else if (statement.type !== "ImportDeclaration") return undefined;
  }

  const values = [exported.get("default"), exported.get("order")];
  const needed = [...called, ...values.filter((local) => local !== undefined)].map((local) => bindings.get(local));
  const file = needed[0]?.file;
  if (!file || called.length !== 1 || needed.some((binding) => binding?.file !== file || !binding.name))
    return undefined;

  const nameOf = (local?: string): string | undefined => bindings.get(local ?? "")?.name ?? undefined;
  return { file, run: nameOf(called[0]), default: nameOf(values[0]), order: nameOf(values[1]) };
}
