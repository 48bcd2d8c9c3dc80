// What the commands `user` and `group` share.

import fs from "node:fs";
import path from "node:path";
import { readConfig } from "../compiler/config.ts";
import { UserError } from "../compiler/errors.ts";
import { didYouMean } from "../core/nearest.ts";
import { CONFIG_FILE } from "../core/paths.ts";
import type { ChangeOptions } from "../server/accounts/store.ts";
import type { FlagName, Flags } from "./flags.ts";
import { readApp } from "./options.ts";
import { inColumns, say, warn } from "./terminal.ts";

export interface Invocation {
  root: string;
  data: string;
  flags: Flags;
}

export interface Action {
  /** What follows the action's name. One in brackets may be left out. */
  takes: string[];
  /** The options that it heeds. */
  options?: FlagName[];
  run(invocation: Invocation, ...names: string[]): Promise<void> | void;
}

export async function runAction(
  command: string,
  actions: Record<string, Action>,
  [name = "", ...names]: string[],
  flags: Flags,
): Promise<void> {
  const known = Object.keys(actions);
  if (!known.includes(name)) {
    const lead = name ? `"${name}" is not an action.${didYouMean(name, known)}` : "Name an action.";
    throw new UserError(`${lead} "seamwork ${command}" has: ${known.join(", ")}.`);
  }
  const { takes, options = [], run } = actions[name] as Action;
  const usage = ["seamwork", command, name, ...takes].join(" ");
  const needed = takes.filter((word) => !word.startsWith("["));
  if (names.length > takes.length || names.length < needed.length) throw new UserError(`Write it as: ${usage}`);
  const unheeded = Object.keys(flags).find((flag) => !["app", "data", ...options].includes(flag));
  if (unheeded) throw new UserError(`--${unheeded} is not for "${usage}".`);

  const { root, data } = readApp(flags.app, flags);
  const isApp = [CONFIG_FILE, "index.html"].some((file) => fs.existsSync(path.join(root, file)));
  if (!isApp && flags.data === undefined)
    throw new UserError(`${root} is not an app. Name one with --app, or its data folder with --data.`);
  await run({ root, data, flags }, ...names);
}

export function remindOfConfig(root: string): void {
  try {
    if (readConfig(root).accounts) return;
    warn(`Nobody logs in until ${CONFIG_FILE} says "accounts: true".`);
  } catch {
    // The change has been made, and a server or `check` names what is wrong with the config.
  }
}

export function removalOptions({ data, flags }: Invocation): ChangeOptions {
  return {
    deleteFiles: flags["delete-files"] === true,
    onKept: (folder) => say(`The files are kept in ${path.join(data, folder)}.`),
  };
}

/** JSON if that is asked for, or else a line for each item. */
export function printList<T>({ flags }: Invocation, items: T[], columnsOf: (item: T) => string[]): void {
  if (flags.json) console.log(JSON.stringify(items, null, 2));
  else if (items.length === 0) warn("There are none.");
  else console.log(inColumns(items.map(columnsOf)).join("\n"));
}
