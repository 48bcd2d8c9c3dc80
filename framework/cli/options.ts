// The options that several commands share.
import path from "node:path";
import { UserError } from "../compiler/errors.ts";
import { DEFAULT_DATA } from "../core/paths.ts";
import type { Flags } from "./flags.ts";

export function readPort({ port }: Flags): number | undefined {
  if (port === undefined) return undefined;
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new UserError(`--port must be from 0 to 65535, and is "${port}".`);
  return Number(port);
}

export function readApp(app: string | undefined, flags: Flags): { root: string; layers: string[]; data: string } {
  const root = path.resolve(app ?? ".");
  const layers = (flags.layer ?? []).map((folder) => path.resolve(folder));
  return { root, layers, data: path.resolve(flags.data ?? path.join(root, DEFAULT_DATA)) };
}
