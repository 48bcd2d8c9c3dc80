// What becomes of the folder of a user or group that is removed.
import fs from "node:fs";
import path from "node:path";
import { syncFolder } from "../files/disk-volume.ts";
import type { Accounts } from "./format.ts";
import { giveToOwnerOf } from "./private-file.ts";
import { newId } from "./secrets.ts";
import type { ChangeOptions } from "./store.ts";

/** The id of each folder's user or group. */
export function ownersOf({ users, groups }: Accounts): Map<string, string> {
  return new Map([...users, ...groups].map(({ folder, id }) => [folder, id]));
}

/** Moves it to `removed/`, where nobody gets it. */
export async function clearFolder(data: string, folder: string, options: ChangeOptions): Promise<void> {
  const location = path.join(data, folder);
  if (!fs.existsSync(location)) return;
  const kept = `removed/${folder}-${new Date().toISOString().slice(0, 10)}-${newId()}`;
  const target = path.join(data, kept);
  fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
  for (const each of ["removed", path.dirname(kept)]) await giveToOwnerOf(data, path.join(data, each));
  fs.renameSync(location, target);
  for (const each of [path.dirname(target), path.join(data, "removed"), path.dirname(location), data])
    await syncFolder(each);
  if (options.deleteFiles) await fs.promises.rm(target, { recursive: true, force: true });
  else options.onKept?.(kept);
}
