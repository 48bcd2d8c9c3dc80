import path from "node:path";
import { statOf } from "./disk.ts";

/** Marks a data folder, so that every command keeps out of it wherever it lies, and holds its format. */
export const DATA_MARKER = "seamwork-data.json";

/** Without accounts there is one user. */
export function homeOf(data: string): string {
  return path.join(data, "users", "local");
}

/** Whether `location` is, or lies in, a data folder that is somewhere below `top`. */
export function isInData(location: string, top: string): boolean {
  for (let folder = location; folder.length > top.length && folder.startsWith(top); folder = path.dirname(folder)) {
    if (statOf(path.join(folder, DATA_MARKER))) return true;
  }
  return false;
}
