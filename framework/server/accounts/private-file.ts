import fs from "node:fs/promises";
import path from "node:path";
import { syncFolder } from "../files/disk-volume.ts";

/** Replaces a file whole, for its owner's eyes alone. Only one may write it at a time. */
export async function writePrivately(location: string, text: string): Promise<void> {
  const folder = path.dirname(location);
  const draft = `${location}.draft`;
  if (await fs.mkdir(folder, { recursive: true, mode: 0o700 })) await syncFolder(path.dirname(folder));
  await fs.rm(draft, { force: true });
  await fs.writeFile(draft, text, { mode: 0o600, flag: "wx", flush: true });
  for (const each of [folder, draft]) await giveToOwnerOf(path.dirname(folder), each);
  await fs.rename(draft, location);
  await syncFolder(folder);
}

/** What a command makes under `sudo` must still be open to the server's own user. */
export async function giveToOwnerOf(data: string, location: string): Promise<void> {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = await fs.stat(data);
  // Some file systems have no owners.
  await fs.lchown(location, uid, gid).catch(() => {});
}
