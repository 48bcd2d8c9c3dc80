import path from "node:path";
import { UserError } from "../compiler/errors.ts";
import { DEFAULT_DATA } from "../core/paths.ts";

/** As the parser gives them: a repeated flag is a list, and anything that looks like a number is one. */
export type Flags = Record<string, unknown>;

export function say(line: string, write = console.log): void {
  write(`[seamwork] ${line}`);
}

export function readText(flags: Flags, name: string): string | undefined {
  const value = [flags[name]].flat().at(-1);
  return value === undefined ? undefined : String(value);
}

export function readPort(flags: Flags): number | undefined {
  const text = readText(flags, "port");
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new UserError(`--port must be from 0 to 65535, and is "${text}".`);
  return Number(text);
}

export function readApp(app: string | undefined, flags: Flags): { root: string; layers: string[]; data: string } {
  const layers = [flags.layer ?? []].flat().map((folder) => path.resolve(String(folder)));
  const root = path.resolve(app ?? ".");
  return { root, layers, data: path.resolve(readText(flags, "data") ?? path.join(root, DEFAULT_DATA)) };
}
