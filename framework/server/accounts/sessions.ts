// Who is logged in. Only the server that has the data folder writes this.
import fs from "node:fs";
import path from "node:path";
import PQueue from "p-queue";
import * as z from "zod";
import type { Caller, Directory } from "./directory.ts";
import type { User } from "./format.ts";
import { writePrivately } from "./private-file.ts";
import { digestOf, newSecret } from "./secrets.ts";

export const SESSION_SECONDS = 30 * 24 * 3600;
const MAX_FOR_ONE_USER = 100;
const FILE = "accounts/sessions.json";
const FORMAT = 1;

const session = z.object({ hash: z.string(), username: z.string(), stamp: z.string(), expiresAt: z.number() });
const schema = z.object({ format: z.literal(FORMAT), sessions: z.array(session) });
type Session = z.infer<typeof session>;

/** It changes with the password, and with who has the name. So the command line ends sessions without this file. */
export function stampOf(user: User): string {
  return digestOf(user.id + user.passwordHash);
}

export class Sessions {
  readonly #location: string;
  /** Oldest first. */
  readonly #byHash = new Map<string, Session>();
  readonly #writes = new PQueue({ concurrency: 1 });

  constructor(data: string) {
    this.#location = path.join(data, FILE);
    if (!fs.existsSync(this.#location)) return;
    try {
      const { sessions } = schema.parse(JSON.parse(fs.readFileSync(this.#location, "utf8")));
      for (const each of sessions) this.#byHash.set(each.hash, each);
    } catch {
      console.error(`[seamwork] ${FILE} in the data folder cannot be read, so everyone has to log in again.`);
    }
  }

  callerOf(hash: string, { callers }: Directory): Caller | undefined {
    const found = this.#byHash.get(hash);
    if (!found || found.expiresAt <= Date.now()) return undefined;
    const caller = callers.get(found.username);
    return caller && stampOf(caller.user) === found.stamp ? caller : undefined;
  }

  /** `user` is the record whose password was checked. Resolves with the cookie's value. */
  async begin(user: User): Promise<string> {
    const secret = newSecret();
    const hash = digestOf(secret);
    const now = Date.now();
    this.#byHash.set(hash, {
      hash,
      username: user.name,
      stamp: stampOf(user),
      expiresAt: now + SESSION_SECONDS * 1000,
    });

    const all = [...this.#byHash.values()];
    const surplus = all.filter(({ username }) => username === user.name).slice(0, -MAX_FOR_ONE_USER);
    for (const old of [...surplus, ...all.filter(({ expiresAt }) => expiresAt <= now)]) this.#byHash.delete(old.hash);
    await this.#store();
    return secret;
  }

  async end(hash: string): Promise<void> {
    if (this.#byHash.delete(hash)) await this.#store();
  }

  #store(): Promise<void> {
    return this.#writes.add(() =>
      writePrivately(this.#location, JSON.stringify({ format: FORMAT, sessions: [...this.#byHash.values()] })),
    );
  }
}
