import { text } from "node:stream/consumers";
import { UserError } from "../compiler/errors.ts";
import { assertFitPassword } from "../server/accounts/secrets.ts";
import type { Flags } from "./flags.ts";

/** Never from the arguments, which every process on the machine can read. */
export async function readPassword(flags: Flags): Promise<string> {
  if (flags["password-stdin"] && !process.stdin.isTTY) return (await text(process.stdin)).replace(/\r?\n$/, "");
  if (!process.stdin.isTTY) throw new UserError("Pipe the password in, and say so with --password-stdin.");

  const password = await ask("Password");
  assertFitPassword(password);
  if ((await ask("The same again")) !== password) throw new UserError("The passwords differ. Nothing has changed.");
  return password;
}

async function ask(message: string): Promise<string> {
  const { isCancel, password } = await import("@clack/prompts");
  const answer = await password({ message });
  if (isCancel(answer)) throw new UserError("Nothing has changed.");
  return answer ?? "";
}
