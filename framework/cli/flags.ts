import { parseArgs } from "node:util";
import { UserError } from "../compiler/errors.ts";

const SWITCH = { type: "boolean" } as const;

/** Every option of any command. `value` names what follows it. */
export const FLAGS = {
  admin: SWITCH,
  agent: { type: "string", value: "ID" },
  "allow-scripts": SWITCH,
  app: { type: "string", value: "DIR" },
  base: { type: "string", value: "PATH" },
  config: SWITCH,
  data: { type: "string", value: "DIR" },
  "delete-files": SWITCH,
  domain: { type: "string", value: "NAME", multiple: true },
  "full-name": { type: "string", value: "TEXT" },
  group: { type: "string", value: "NAME", multiple: true },
  help: { ...SWITCH, short: "h" },
  host: { type: "string", value: "HOST" },
  input: { type: "string", value: "JSON" },
  json: SWITCH,
  "keep-tokens": SWITCH,
  label: { type: "string", value: "TEXT" },
  layer: { type: "string", value: "DIR", multiple: true },
  manager: SWITCH,
  module: { type: "string", value: "AUTHOR/REPO" },
  name: { type: "string", value: "NAME" },
  out: { type: "string", value: "DIR" },
  "password-stdin": SWITCH,
  port: { type: "string", value: "PORT" },
  "single-user": SWITCH,
  strict: SWITCH,
  tags: { type: "string", value: "A,B", multiple: true },
  version: { ...SWITCH, short: "v" },
} as const;

export type FlagName = keyof typeof FLAGS;
export type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>["values"];

/** For any other, an empty value is a shell's unset variable, and would mean the current folder or every host. */
const MAY_BE_EMPTY = ["full-name", "label", "tags"];

/** The words, and the options' names as they were typed. It refuses nothing. */
export function skimArguments(args: string[]): { words: string[]; typed: { name: string; rawName: string }[] } {
  const { positionals, tokens } = parseArgs({ args, options: FLAGS, strict: false, tokens: true });
  return { words: positionals, typed: tokens.filter((token) => token.kind === "option") };
}

export function readFlags(args: string[]): Flags {
  let flags: Flags;
  try {
    flags = parseArgs({ args, options: FLAGS, allowPositionals: true }).values;
  } catch (error) {
    throw new UserError((error as Error).message.replaceAll("\n", " "));
  }
  for (const [name, value] of Object.entries(flags)) {
    if ([value].flat().includes("") && !MAY_BE_EMPTY.includes(name)) throw new UserError(`--${name} is empty.`);
  }
  return flags;
}
