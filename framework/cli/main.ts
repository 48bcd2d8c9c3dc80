#!/usr/bin/env node
import { createRequire, enableCompileCache, flushCompileCache } from "node:module";
import { CODE_CACHE } from "../compiler/code-cache.ts";
import { UserError } from "../compiler/errors.ts";
import { COMMANDS, type Command } from "./commands.ts";
import { readFlags, skimArguments } from "./flags.ts";
import { warn } from "./terminal.ts";

/** Imported only for a mistake, as help is only when it is asked for. */
async function suggest(wrong: string, known: string[]): Promise<string> {
  return (await import("../core/nearest.ts")).didYouMeanIfNear(wrong, known);
}

/** An option of another command is no typo. */
async function adviceOn(option: string, known: string[]): Promise<string> {
  const owners = [...COMMANDS].filter(([, command]) => optionsOf(command).includes(option)).map(([name]) => name);
  return owners.length > 0 ? ` It is for ${owners.join(", ")}.` : suggest(option, known);
}

function optionsOf({ flags }: Command): string[] {
  return Object.keys(flags).map((flag) => `--${flag}`);
}

async function main(args: string[]): Promise<void> {
  const { words, typed } = skimArguments(args);
  const [name, ...rest] = words;
  const asksFor = (flag: string): boolean => typed.some((each) => each.name === flag);
  if (asksFor("version")) return console.log(createRequire(import.meta.url)("../../package.json").version);
  if (name === undefined) return console.log((await import("./help.ts")).generalHelp());

  const command = COMMANDS.get(name);
  if (!command) {
    const guess = await suggest(name, [...COMMANDS.keys()]);
    throw new UserError(`"${name}" is not a command.${guess} Run "seamwork --help" for the list.`);
  }
  if (asksFor("help")) return console.log((await import("./help.ts")).helpFor(name, command));

  const known = optionsOf(command);
  const foreign = typed.find(({ rawName }) => !known.includes(rawName))?.rawName;
  if (foreign) throw new UserError(`"seamwork ${name}" has no option ${foreign}.${await adviceOn(foreign, known)}`);
  const flags = readFlags(args);
  const extra = command.takes.at(-1)?.endsWith("...") ? undefined : rest[command.takes.length];
  if (extra !== undefined) throw new UserError(`"${extra}" is a word too many. See "seamwork ${name} --help".`);
  enableCompileCache(CODE_CACHE);
  await command.run(rest, flags);
  // A server ends by a signal, and would never write it.
  flushCompileCache();
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  for (const line of error.message.split("\n")) warn(line);
  process.exit(1);
}
