// The accounts file, which the command line and a running server both change.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../core/diagnostic.ts";
import { prepareData } from "../files/data.ts";
import { type Release, tryLock } from "../files/lock.ts";
import { Refusal } from "../refusal.ts";
import { clearFolder, ownersOf } from "./folders.ts";
import { type Accounts, noAccounts, parseAccounts } from "./format.ts";
import { writePrivately } from "./private-file.ts";

export const ACCOUNTS_FILE = "accounts/accounts.json";
const LOCK_WAIT_MS = 30_000;

export interface ChangeOptions {
  /** Of those whom the change removes. */
  deleteFiles?: boolean;
  /** Hears where in the data folder a removed one's files now lie. */
  onKept?(folder: string): void;
}

export function readAccounts(data: string): Accounts {
  try {
    return parseAccounts(fs.readFileSync(path.join(data, ACCOUNTS_FILE), "utf8"));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return noAccounts();
    const remedy = "Nobody is let in until it is mended, or restored from a backup.";
    throw new Refusal(
      503,
      `${ACCOUNTS_FILE} in the data folder cannot be read: ${code ?? messageOf(error)}. ${remedy}`,
    );
  }
}

/** Lets `change` alter the accounts as they are now, and stores them. If it throws, nothing has changed. */
export async function changeAccounts<T>(
  dataFolder: string,
  change: (accounts: Accounts) => T,
  options: ChangeOptions = {},
): Promise<T> {
  try {
    const data = await prepareData(dataFolder);
    const release = await lock(path.join(data, ACCOUNTS_FILE));
    return await apply(data, change, options).finally(release);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw syscall ? new Refusal(500, `The data folder cannot be written (${code} in ${syscall}).`) : error;
  }
}

async function apply<T>(data: string, change: (accounts: Accounts) => T, options: ChangeOptions): Promise<T> {
  const accounts = readAccounts(data);
  const before = ownersOf(accounts);
  const result = change(accounts);
  const after = ownersOf(accounts);

  // A write that was under way at the removal, or a crash, may have left something there.
  for (const folder of accounts.vacated) if (after.has(folder)) await clearFolder(data, folder, {});
  const vacated = [...before.keys()].filter((folder) => !after.has(folder));
  accounts.vacated = [...accounts.vacated.filter((folder) => !after.has(folder)), ...vacated];

  await writePrivately(path.join(data, ACCOUNTS_FILE), `${JSON.stringify(accounts, null, 2)}\n`);
  for (const folder of vacated) await clearFolder(data, folder, options);
  return result;
}

async function lock(location: string): Promise<Release> {
  for (const end = Date.now() + LOCK_WAIT_MS; Date.now() < end; await sleep(5 + Math.random() * 20)) {
    const release = await tryLock(location);
    if (release) return release;
  }
  throw new Refusal(503, "Another process is changing the accounts, and has not finished. Try again.");
}
