import path from "node:path";
import type { Config } from "./config.ts";
import { statOf } from "./disk.ts";

/** Marks a data folder, so that every command keeps out of it wherever it lies, and holds its format. */
export const DATA_MARKER = "seamwork-data.json";

/** A home or a group's folder, which is written through the app. */
export interface PersonalLayer {
  /** What to call it for a person, such as `home` or `group design`. */
  name: string;
  /** Within the data folder, such as `users/local`. */
  folder: string;
  /** Modules, as `acme/notes`, whose files in this layer do not count. */
  switchedOff: string[];
}

/** Without accounts there is one user. */
export const LOCAL_HOME: PersonalLayer = { name: "home", folder: "users/local", switchedOff: [] };

/** Whether the server keeps a home for each person, which is then their top layer. */
export function hasHomes({ accounts, services }: Pick<Config, "accounts" | "services">): boolean {
  return accounts || services.includes("files") || services.includes("skills_api");
}

/** What a message calls the modules of a personal layer. */
export function labelOf({ name }: Pick<PersonalLayer, "name">): string {
  return name === LOCAL_HOME.name ? "~/mod" : `The layer of the ${name}`;
}

/** Whether `location` is, or lies in, a data folder that is somewhere below `top`. */
export function isInData(location: string, top: string): boolean {
  for (let folder = location; folder.length > top.length && folder.startsWith(top); folder = path.dirname(folder)) {
    if (statOf(path.join(folder, DATA_MARKER))) return true;
  }
  return false;
}
