// A module runs with its viewer's rights, so no change to the accounts rests on a cookie or token alone.
import type * as z from "zod";
import { Refusal } from "../refusal.ts";
import type { Call } from "../route.ts";
import { readBody, text } from "./bodies.ts";
import { Directory } from "./directory.ts";
import type { Admission } from "./door.ts";
import type { Accounts } from "./format.ts";
import { hashPassword, isPassword } from "./secrets.ts";
import { type ChangeOptions, changeAccounts } from "./store.ts";

export interface Confirmed<Body> {
  body: Body;
  hash(newPassword: string): Promise<string>;
  change<T>(alter: (accounts: Accounts) => T, options?: ChangeOptions): Promise<T>;
}

export function admissionOf({ context }: Call): Admission {
  return context.get("admission");
}

export function directoryOf(call: Call): Directory {
  return admissionOf(call).door.directory();
}

/** Reads a body that has the caller's `password` beside `shape`. It is the only way for a route to change accounts. */
export async function confirm<Shape extends z.ZodRawShape>(
  call: Call,
  shape: Shape,
): Promise<Confirmed<z.infer<z.ZodObject<Shape>>>> {
  const { door, caller, credential, holdsIn } = admissionOf(call);
  const { name, passwordHash } = caller.user;
  const body = await readBody(call.context, { ...shape, password: text.optional() });
  const { password } = body as { password?: string };
  if (!password) throw new Refusal(403, 'This change needs your own password, as "password".', "password");
  if (!(await door.attempts.confirm(credential.hash, name, () => isPassword(password, passwordHash))))
    throw new Refusal(403, "Your password is wrong.", "password");

  function assertStillAllowed(accounts: Accounts): void {
    const now = new Directory(accounts);
    if (holdsIn(now) && now.callers.get(name)?.user.passwordHash === passwordHash) return;
    throw new Refusal(403, "Your account has changed since this request began.");
  }

  return {
    body: body as z.infer<z.ZodObject<Shape>>,
    hash: (newPassword) => door.attempts.inTurn(`user ${name}`, () => hashPassword(newPassword)),
    async change(alter, options) {
      const checked = (accounts: Accounts) => {
        assertStillAllowed(accounts);
        return alter(accounts);
      };
      const result = await changeAccounts(door.host.data, checked, options);
      door.roster.forget();
      door.sweep();
      return result;
    },
  };
}
