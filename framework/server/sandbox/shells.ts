import { randomUUID } from "node:crypto";
import type { SandboxSettings } from "../../compiler/sandbox-config.ts";
import { Refusal } from "../refusal.ts";
import type { Kept } from "../workspace.ts";
import type { RunResult } from "./output.ts";
import { runQueue } from "./queue.ts";
import { Shell } from "./shell.ts";

/** The server's shells may be this many times one person's. */
const SHARES = 16;

interface Session {
  shell: Promise<Shell>;
  /** Settles once every command given so far has ended. */
  last: Promise<unknown>;
  pending: number;
  idle?: NodeJS.Timeout;
}

let openOnServer = 0;

/** One person's shells. */
export class Shells implements Kept {
  readonly #sessions = new Map<string, Session>();
  readonly #owner: string;
  readonly #settings: () => SandboxSettings;
  #isClosed = false;

  constructor(owner: string, settings: () => SandboxSettings) {
    this.#owner = owner;
    this.#settings = settings;
  }

  /** Oldest first. */
  ids(): string[] {
    return [...this.#sessions.keys()];
  }

  async start(signal?: AbortSignal): Promise<string> {
    const settings = this.#settings();
    this.#assertRoom(settings);
    const id = `shell-${randomUUID().slice(0, 8)}`;
    const session: Session = { shell: Shell.open(settings, signal), last: Promise.resolve(), pending: 0 };
    this.#sessions.set(id, session);
    openOnServer++;
    const forget = (): void => {
      clearTimeout(session.idle);
      this.#sessions.delete(id);
      openOnServer--;
    };
    session.shell.then(({ ended }) => ended).then(forget, forget);
    await session.shell;
    this.#rest(id, session);
    return id;
  }

  /** Commands for one shell run in the order given. `timeout` can only shorten the app's. */
  async execute(id: string, command: string, timeout: number | undefined, signal?: AbortSignal): Promise<RunResult> {
    const session = this.#sessionOf(id);
    const given = this.#settings();
    const settings = { ...given, timeout: Math.min(timeout ?? given.timeout, given.timeout) };
    const work = async (): Promise<RunResult> => (await this.#sessionOf(id).shell).execute(command, settings, signal);
    clearTimeout(session.idle);
    session.pending++;
    const result = session.last.then(() => runQueue.run(this.#owner, settings, signal, work));
    session.last = result.catch(() => {});
    try {
      return await result;
    } finally {
      session.pending--;
      this.#rest(id, session);
    }
  }

  async stop(id: string): Promise<void> {
    const { shell } = this.#sessionOf(id);
    this.#sessions.delete(id);
    await (await shell).stop();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.ids().map((id) => this.stop(id)));
  }

  #rest(id: string, session: Session): void {
    if (session.pending > 0 || !this.#sessions.has(id)) return;
    session.idle = setTimeout(() => this.stop(id).catch(() => {}), this.#settings().shell_idle * 1000).unref();
  }

  #assertRoom({ shells }: SandboxSettings): void {
    if (this.#isClosed) throw new Refusal(503, "No shell can be started: this workspace has been closed.");
    if (this.#sessions.size >= shells) {
      const open = this.ids().join(", ");
      throw new Refusal(429, `Too many shells are open (sandbox.shells is ${shells}). Use or stop one: ${open}.`);
    }
    if (openOnServer >= shells * SHARES) throw new Refusal(429, "The server has too many shells. Try again later.");
  }

  #sessionOf(id: string): Session {
    const session = this.#sessions.get(id);
    if (session) return session;
    const idle = `A shell ends when it is stopped, or unused for ${this.#settings().shell_idle} s`;
    throw new Refusal(404, `There is no shell "${id}". ${idle}. Start one with start_shell.`);
  }
}
