// Opens a data folder, which belongs to one process at a time.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { DATA_MARKER } from "../../compiler/data-folder.ts";
import { UserError } from "../../compiler/errors.ts";
import { remember } from "../../core/collections.ts";
import { openHome } from "../../home/home.ts";
import type { HomeCalls } from "../../home/protocol.ts";
import { DiskVolume, syncFolder } from "./disk-volume.ts";
import { tryLock } from "./lock.ts";

const FORMAT = 1;

/** When Vite restarts, the new server is made in this process before the old one closes. */
const opened = new Map<string, Promise<string>>();
const folders = new Map<string, HomeCalls>();

/** Resolves with its real path. */
export async function openData(folder: string): Promise<string> {
  try {
    return await remember(opened, folder, () => open(folder));
  } catch (error) {
    opened.delete(folder);
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw syscall ? new UserError(`The data folder ${folder} cannot be used (${code}).`) : error;
  }
}

/** `name` is a folder within the data folder, such as `users/local`. It is made where it is missing. */
export async function openFolder(dataFolder: string, name: string): Promise<HomeCalls> {
  const data = await openData(dataFolder);
  const folder = path.join(data, name);
  if (fs.mkdirSync(folder, { recursive: true }))
    for (const each of [path.dirname(folder), data]) await syncFolder(each);
  return remember(folders, folder, () => openHome(new DiskVolume(folder, path.join(data, "drafts"))));
}

/** Makes it a data folder where it is none yet, whether or not a server has it. Resolves with its real path. */
export async function prepareData(folder: string): Promise<string> {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const data = fs.realpathSync.native(folder);
  assertFormat(data);
  const marker = path.join(data, DATA_MARKER);
  if (!fs.existsSync(marker)) {
    const draft = path.join(data, `.${randomUUID()}`);
    if (!fs.existsSync(path.join(data, ".gitignore"))) fs.writeFileSync(path.join(data, ".gitignore"), "*\n");
    fs.writeFileSync(draft, `${JSON.stringify({ format: FORMAT })}\n`, { flush: true });
    fs.renameSync(draft, marker);
    for (const each of [data, path.dirname(data)]) await syncFolder(each);
  }
  return data;
}

async function open(folder: string): Promise<string> {
  const data = await prepareData(folder);
  if (!(await tryLock(data))) {
    throw new UserError(
      `The data folder ${data} is in use by another server. Stop that one, or choose another with --data.`,
    );
  }
  const drafts = path.join(data, "drafts");
  fs.rmSync(drafts, { recursive: true, force: true });
  fs.mkdirSync(drafts);
  return data;
}

function assertFormat(data: string): void {
  const names = fs.readdirSync(data);
  if (!names.includes(DATA_MARKER)) {
    // Someone may have put `users/` there by hand. A `drafts/` that holds anything but our own is theirs.
    const isOurs = (name: string): boolean =>
      /^(\..*|users|lost\+found)$/.test(name) ||
      (name === "drafts" && fs.readdirSync(path.join(data, name)).every((each) => each === DATA_MARKER));
    if (names.every(isOurs)) return;
    throw new UserError(`${data} is not a data folder, and holds other files. Choose another with --data.`);
  }
  const format = /"format":\s*(\d+)/.exec(fs.readFileSync(path.join(data, DATA_MARKER), "utf8"))?.[1];
  if (format !== String(FORMAT)) {
    throw new UserError(
      `${DATA_MARKER} in ${data} names the format ${format ?? "(none)"}, and this Seamwork reads ${FORMAT}. Upgrade it.`,
    );
  }
}
