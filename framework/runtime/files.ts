import { FILES_SCRIPT } from "../core/paths.ts";
import type { FileApi } from "./files/types.ts";
import { loadPack } from "./packs.ts";
import { runScript } from "./scripts.ts";

const METHODS =
  "fileRead fileReadEach fileWrite fileList fileInfo fileCopy fileMove fileDelete fileChange fileWatch userSelfInfo";

/** The code arrives on first use. */
async function call(name: string, args: unknown[]): Promise<unknown> {
  await loadPack("home");
  const api = (await runScript(FILES_SCRIPT)).default as Record<string, (...args: unknown[]) => unknown>;
  return api[name]?.(...args);
}

export const api = Object.fromEntries(
  METHODS.split(" ").map((name) => [name, (...args: unknown[]) => call(name, args)]),
) as unknown as FileApi;
