import { parse, TomlError } from "smol-toml";
import { Unreadable } from "./errors.ts";
import type { Yaml } from "./yaml.ts";

/** `linesBefore` is how far down its file the text begins. */
export function parseToml(text: string, linesBefore: number): Pick<Yaml, "value" | "lineOf"> {
  try {
    return { value: parse(text), lineOf: (keys) => linesBefore + 1 + findLine(text.split("\n"), keys) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Unreadable(error.message.split("\n")[0] as string, linesBefore + error.line);
  }
}

/** The parser keeps no positions, so this goes by how lines begin: to the key's table, and then to the key in it. */
function findLine(lines: string[], [first, ...others]: readonly PropertyKey[]): number {
  const keyOf = (line: string): string | undefined => /^\s*(?:\[{1,2}\s*)?["']?([\w-]+)["']?\s*[\].=]/.exec(line)?.[1];
  const starts = [...lines.keys()].filter((index) => keyOf(lines[index] as string) === first);
  const start = starts[typeof others[0] === "number" ? others[0] : 0] ?? starts[0] ?? 0;
  const inner = others.find((key) => typeof key === "string");
  if (inner === undefined) return start;
  for (let index = start + 1; index < lines.length && !lines[index]?.trimStart().startsWith("["); index++) {
    if (keyOf(lines[index] as string) === inner) return index;
  }
  return start;
}
