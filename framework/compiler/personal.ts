// A home's scripts are written through the app, so they are never given to Vite, whose plugins run code and read
// files as a script tells them. Each is sent by itself, with its types stripped and its imports pointed at the version.
import MagicString from "magic-string";
import { transformSync } from "rolldown/utils";
import { type ParseResult, parseSync } from "vite";
import { isScript, isSkillScript, toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { hashName } from "../core/wire.ts";
import { FileFailure } from "./errors.ts";
import { type Form, formOf } from "./forms.ts";
import { findPersonalPackage, splitSpecifier } from "./packages.ts";
import { locateImport, type Scope, type Target } from "./references.ts";
import type { ScriptSource } from "./script.ts";
import { literalSpecifier } from "./syntax.ts";
import { lineAt, padded } from "./text.ts";

/** Bridges are compiled as if they were inline scripts of this page, which does not exist. */
export const BRIDGE_OWNER = "/~.html";

export interface PersonalScript {
  code: string;
  /** Its name within the version. It follows from the code, since a browser runs each address once. */
  file: string;
  /** Scripts of our own making that pass on a package's exports. Those Vite does compile, so a package stays single. */
  bridges: ScriptSource[];
  standIns: { file: TreeFile; form: Form }[];
}

interface Request {
  specifier: string;
  start: number;
  end: number;
  /** `undefined` for all of them. */
  names?: string[];
  /** It says `with { type: ... }`, and so wants the file itself. */
  hasAttributes?: boolean;
}

export function standInFile(path: string, form: Form): string {
  return `home/${hashName(`${form} ${path}`)}.js`;
}

/** `code` is the script as a bundler would get it. Throws a `FileFailure`. */
export function compilePersonal(scope: Scope, source: ScriptSource, code: string): PersonalScript {
  const result: PersonalScript = { code: "", file: "", bridges: [], standIns: [] };
  const lineOf = (near: string): number => lineAt(source.text, Math.max(0, source.text.indexOf(near)));
  function failure(message: string, near = ""): FileFailure {
    return new FileFailure({ severity: "error", file: source.name, line: lineOf(near), message });
  }

  function inTree({ file, suffix }: Target, { specifier, hasAttributes }: Request): string {
    if (!file || isSkillScript(file.path))
      throw failure(`imports "${specifier}", which is no file that can be imported.`, specifier);
    const isJson = file.path.endsWith(".json");
    const form = formOf(file.path, suffix, !isScript(file.path) && !isJson && !file.path.endsWith(".css"));
    if (hasAttributes || (form === "module" && !isJson)) return `../${toAddress(file.path.slice(1))}`;
    const standIn = { file, form: form === "module" ? "json" : form } as const;
    result.standIns.push(standIn);
    return `../${standInFile(file.path, standIn.form)}`;
  }

  function resolve(request: Request): string {
    const { specifier } = request;
    const target = locateImport(scope, specifier, source.owner);
    if (target) return inTree(target, request);
    if (/^(https?:|data:|\/\/)/.test(specifier)) return specifier;
    if (scope.app.publicFiles.has(specifier)) return scope.app.base + toAddress(specifier.slice(1));

    const [name] = splitSpecifier(specifier) ?? [];
    if (!name)
      throw failure(
        `imports "${specifier}", but a home's module may import only /mod/... and installed packages.`,
        specifier,
      );
    if (!["alpinejs", "seamwork"].includes(name) && !findPersonalPackage(name, scope.app.root))
      throw failure(`imports "${specifier}", which is not installed.`, specifier);
    const code = bridgeFor(request);
    const path = `${BRIDGE_OWNER}#${hashName(source.name + code)}.js`;
    const text = padded(code, lineOf(specifier));
    // Without the `~` it would be a name in the tree, and packages would be looked for in the home.
    result.bridges.push({ path, owner: BRIDGE_OWNER, name: `~${source.name}`, text, isTypeScript: false });
    return `../inline/${hashName(path)}.js`;
  }

  const stripped = source.isTypeScript ? transformSync("script.ts", code, { tsconfig: false }) : { code, errors: [] };
  if (stripped.errors[0]) throw failure(`cannot be compiled: ${stripped.errors[0].message}`);
  const edited = new MagicString(stripped.code);
  for (const request of requestsIn(stripped.code))
    edited.update(request.start, request.end, JSON.stringify(resolve(request)));
  // The console then names the script as it is called, and not by a hash.
  result.code = `${edited}\n//# sourceURL=${encodeURI(source.name)}\n`;
  result.file = `home/${hashName(source.path + result.code)}.js`;
  return result;
}

function bridgeFor({ specifier, names }: Request): string {
  const from = JSON.stringify(specifier);
  if (names?.length === 0) return `import ${from};`;
  if (names) return `export { ${[...new Set(names)].map((name) => JSON.stringify(name))} } from ${from};`;
  return `import * as all from ${from};\nexport * from ${from};\nexport default Reflect.get(all, "default");`;
}

function requestsIn(code: string): Request[] {
  const { program, module }: ParseResult = parseSync("script.js", code, { sourceType: "module" });
  const statements = program.body.flatMap((node): Request | [] => {
    if (!("source" in node) || !node.source) return [];
    const names = ("specifiers" in node ? node.specifiers : [undefined]).map((each) => {
      if (each?.type === "ImportDefaultSpecifier") return "default";
      const name =
        each?.type === "ImportSpecifier" ? each.imported : each?.type === "ExportSpecifier" ? each.local : undefined;
      return name && ("name" in name ? name.name : name.value);
    });
    const { value: specifier, start, end } = node.source;
    const known = names.filter((name) => name !== undefined);
    return {
      specifier,
      start,
      end,
      names: known.length === names.length ? known : undefined,
      hasAttributes: node.attributes.length > 0,
    };
  });
  const calls = module.dynamicImports.flatMap(({ moduleRequest: { start, end } }): Request | [] => {
    const specifier = literalSpecifier(code, { start, end });
    return specifier === undefined ? [] : { specifier, start, end };
  });
  return [...statements, ...calls];
}
