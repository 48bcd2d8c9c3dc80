// What the commands `user` and `group` share.
import fs from "node:fs";
import path from "node:path";
import { readConfig } from "../compiler/config.ts";
import { UserError } from "../compiler/errors.ts";
import { didYouMean } from "../core/nearest.ts";
import { CONFIG_FILE } from "../core/paths.ts";
import type { ChangeOptions } from "../server/accounts/store.ts";
import { type Flags, readApp, readText, say } from "./options.ts";

export interface Invocation {
  root: string;
  data: string;
  flags: Flags;
}

export interface Action {
  /** What follows the action's name. One in brackets may be left out. */
  takes: string[];
  /** The options that it heeds, as the parser names them. */
  options?: string[];
  run(invocation: Invocation, ...names: string[]): Promise<void> | void;
}

export async function runAction(
  command: string,
  actions: Record<string, Action>,
  [name = "", ...names]: (string | undefined)[],
  flags: Flags,
): Promise<void> {
  const known = Object.keys(actions);
  if (!known.includes(name)) {
    const lead = name ? `"${name}" is not an action.${didYouMean(name, known)}` : "Name an action.";
    throw new UserError(`${lead} "seamwork ${command}" has: ${known.join(", ")}.`);
  }
  const { takes, options = [], run } = actions[name] as Action;
  const usage = ["seamwork", command, name, ...takes].join(" ");
  if (names.length > takes.length || names.length < takes.filter((word) => !word.startsWith("[")).length)
    throw new UserError(`Write it as: ${usage}`);
  const unheeded = Object.keys(flags).find((flag) => !["--", "app", "data", ...options].includes(flag));
  if (unheeded) throw new UserError(`--${unheeded.replace(/[A-Z]/g, "-$&").toLowerCase()} is not for "${usage}".`);

  const { root, data } = readApp(readText(flags, "app"), flags);
  const isApp = [CONFIG_FILE, "index.html"].some((file) => fs.existsSync(path.join(root, file)));
  if (!isApp && flags.data === undefined)
    throw new UserError(`${root} is not an app. Name one with --app, or its data folder with --data.`);
  await run({ root, data, flags }, ...names.map(String));
}

export function remindOfConfig(root: string): void {
  try {
    if (readConfig(root).accounts) return;
    say(`Nobody logs in until ${CONFIG_FILE} says "accounts: true".`, console.error);
  } catch {
    // The change has been made, and a server or `check` names what is wrong with the config.
  }
}

export function removalOptions({ data, flags }: Invocation): ChangeOptions {
  return {
    deleteFiles: flags.deleteFiles === true,
    onKept: (folder) => say(`The files are kept in ${path.join(data, folder)}.`),
  };
}

/** JSON if that is asked for, or else a line for each item. */
export function printList<T>({ flags }: Invocation, items: T[], columnsOf: (item: T) => string[]): void {
  if (flags.json) console.log(JSON.stringify(items, null, 2));
  else if (items.length === 0) say("There are none.", console.error);
  else {
    const rows = items.map(columnsOf);
    const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
    const pad = (cell: string, column: number): string => cell.padEnd(widths[column] ?? 0);
    for (const row of rows) console.log(row.map(pad).join("  ").trimEnd());
  }
}
