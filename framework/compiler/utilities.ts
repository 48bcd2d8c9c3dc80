import { FRAMEWORK } from "../core/paths.ts";

const UTILITIES = ["yaml", "markdown"].map((name) => ({
  path: `${FRAMEWORK}/js/${name}.js`,
  // `utils.yaml`, `utils?.yaml`, `utils["yaml"]`, `{ yaml } = space.utils` and `{ utils: { yaml } } = space`.
  pattern: new RegExp(
    [
      String.raw`(?<![\w/-])utils\s*(\??\.\s*|(\?\.)?\[\s*["'\x60]|:\s*\{[^{}]*\b)${name}\b`,
      String.raw`\b${name}\b[^;=]{0,200}\}\s*=\s*[\w$.?]*\butils\b`,
    ].join("|"),
  ),
}));

/** The scripts that provide the parts of `space.utils` which `text` names. */
export function utilitiesNamedIn(text: string): string[] {
  if (!text.includes("utils")) return [];
  return UTILITIES.filter(({ pattern }) => pattern.test(text)).map(({ path }) => path);
}

export function importsOf(paths: string[]): string {
  return paths.map((path) => `import ${JSON.stringify(path)};`).join("");
}
