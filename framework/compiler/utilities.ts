import { FRAMEWORK } from "../core/paths.ts";

const UTILITIES = ["yaml", "markdown"];
/** `space.utils` as a whole, kept in a variable or taken apart. */
const HELD = /=\s*[\w$.?]*\bspace\??\.utils\b(?!\s*[.?[])|\butils\s*:\s*\{/;

/** The scripts that provide the parts of `space.utils` which `text` names. */
export function utilitiesNamedIn(text: string): string[] {
  if (!text.includes("utils")) return [];
  // `utils.yaml`, `utils?.yaml` or `utils["yaml"]`, but not a file called `data/utils.yaml`.
  const members = [...text.matchAll(/(?<![\w/-])utils\s*[.?["'`\s]{1,8}(\w+)/g)].map((match) => match[1]);
  const isHeld = HELD.test(text);
  const named = UTILITIES.filter((name) => members.includes(name) || (isHeld && text.includes(name)));
  return named.map((name) => `${FRAMEWORK}/js/${name}.js`);
}

export function importsOf(paths: string[]): string {
  return paths.map((path) => `import ${JSON.stringify(path)};`).join("");
}
