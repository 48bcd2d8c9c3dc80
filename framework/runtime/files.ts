import { FILES_SCRIPT } from "../core/paths.ts";
import type { FileApi } from "./files/types.ts";
import { onFirstUse } from "./on-first-use.ts";
import { loadPack } from "./packs.ts";
import { runScript } from "./scripts.ts";

const METHODS =
  "fileRead fileReadEach fileWrite fileList fileInfo fileCopy fileMove fileDelete fileChange fileWatch userSelfInfo";

export const api = onFirstUse<FileApi>(METHODS, async () => {
  await loadPack("home");
  return (await runScript(FILES_SCRIPT)).default;
});
