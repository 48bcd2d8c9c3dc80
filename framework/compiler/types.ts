// Writes `.seamwork/`, which gives an editor the types of this particular app.
import fs from "node:fs";
import path from "node:path";
import { skillPath } from "../core/catalog.ts";
import { INITIALIZE, isBuiltInHelp } from "../core/paths.ts";
import { declaredSeams } from "./checks/seams.ts";
import { configJsonSchema } from "./config.ts";
import type { Model } from "./model.ts";
import { findPoints, type Point } from "./points.ts";

const FOLDER = ".seamwork";

const quote = JSON.stringify;

/** In a fresh checkout the app's tsconfig extends a file that is not there yet, and Vite would refuse every `.ts` file. */
export function writeTypesIfMissed(model: Model): void {
  const [own, generated] = ["tsconfig.json", `${FOLDER}/tsconfig.json`].map((name) =>
    path.join(model.app.root, name),
  ) as [string, string];
  if (fs.existsSync(own) && !fs.existsSync(generated) && fs.readFileSync(own, "utf8").includes(FOLDER))
    writeTypes(model);
}

export function writeTypes(model: Model): void {
  const folder = path.join(model.app.root, FOLDER);
  function relative(location: string): string {
    const way = path.relative(folder, location).replaceAll(path.sep, "/");
    // No relative path leads to another drive.
    return path.isAbsolute(way) ? way : `./${way}`;
  }
  const files = {
    ".gitignore": "*\n",
    "types.d.ts": declarations(model, relative),
    "tsconfig.json": quote(tsconfig(model, relative), null, 2),
    "schema.json": quote(configJsonSchema(), null, 2),
  };
  try {
    fs.mkdirSync(folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) {
      const file = path.join(folder, name);
      // An editor checks the whole project again whenever one of these is touched.
      if (!fs.existsSync(file) || fs.readFileSync(file, "utf8") !== text) fs.writeFileSync(file, text);
    }
  } catch (error) {
    console.error(
      `[seamwork] ${FOLDER} has no new types: it cannot be written (${(error as NodeJS.ErrnoException).code}).`,
    );
  }
}

function declarations(model: Model, relative: (location: string) => string): string {
  function typeOf({ script, exportPath }: Point): string {
    const location = model.tree.files.get(script.path)?.location;
    if (!location || !exportPath) return "Seamwork.UnknownFunction";
    const specifier = relative(location).replace(/\.ts$/, ".js");
    return `(typeof import(${quote(specifier)}))${exportPath.map((key) => `[${quote(key)}]`).join("")}`;
  }
  const members = (entries: [string, string][]): string[] =>
    [...new Map(entries)].map(([name, type]) => `    ${quote(name)}: ${type};`);
  const names = (list: Iterable<string>): string[] => members([...list].sort().map((name) => [name, "true"]));
  const points = findPoints(model).filter((point) => !point.isComputed);

  const interfaces = {
    Functions: members([
      [INITIALIZE, "() => Promise<void>"],
      ...points.map((point): [string, string] => [point.id, typeOf(point)]),
    ]),
    Seams: names(declaredSeams(model)),
    Skills: names(model.skills.index.skills.flatMap((skill) => (isBuiltInHelp(skillPath(skill)) ? [] : skill.id))),
    Config: members(Object.entries(model.app.config.config).map(([name, value]) => [name, typeOfData(value)])),
  };
  const modulesOwn = [...model.tree.files.values()].filter((file) => file.path.endsWith(".d.ts"));
  return [
    "// Written by `seamwork dev` and `seamwork check`. Edits are lost.",
    '/// <reference types="seamwork/client" />',
    ...modulesOwn.map(({ location }) => `/// <reference path=${quote(relative(location))} />`),
    "declare namespace Seamwork {",
    ...Object.entries(interfaces).flatMap(([name, lines]) => [`  interface ${name} {`, ...lines, "  }"]),
    "}\n",
  ].join("\n");
}

function typeOfData(value: unknown): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return `(${[...new Set(value.map(typeOfData))].join(" | ") || "unknown"})[]`;
  if (typeof value !== "object") return typeof value;
  return `{ ${Object.entries(value)
    .map(([name, inner]) => `${quote(name)}: ${typeOfData(inner)};`)
    .join(" ")} }`;
}

function tsconfig({ app }: Model, relative: (location: string) => string): object {
  const folders = app.layers.map((layer) => relative(path.join(layer.folder, "mod")));
  const [firstParty] = app.layers;
  return {
    compilerOptions: {
      target: "ESNext",
      module: "Preserve",
      lib: ["ESNext", "DOM", "DOM.Iterable"],
      types: [],
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      allowJs: true,
      // A hook's types come from the function that it hooks, which may be JavaScript in a package.
      maxNodeModuleJsDepth: 1,
      allowImportingTsExtensions: true,
      paths: {
        "/mod/_core/framework/js/*": [relative(path.join(firstParty?.folder ?? "", "dist/runtime/public/*"))],
        "/mod/*": folders.toReversed().map((folder) => `${folder}/*`),
      },
    },
    include: ["./types.d.ts", "../mod"],
  };
}
