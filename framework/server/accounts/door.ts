// Finds out who sends a request, and ends what is open when they may no longer have it.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { Context } from "hono";
import { LOCAL_HOME } from "../../compiler/data-folder.ts";
import { remember } from "../../core/collections.ts";
import type { Host } from "../host.ts";
import type { Person } from "../person.ts";
import type { Route } from "../route.ts";
import type { Workspaces } from "../workspaces.ts";
import { Admitted } from "./admitted.ts";
import { followChange } from "./aftermath.ts";
import { Attempts } from "./attempts.ts";
import { keepPrivate } from "./caching.ts";
import { type Credential, credentialOf, sessionCookie } from "./credentials.ts";
import { assertNotForged } from "./csrf.ts";
import type { Caller, Directory } from "./directory.ts";
import { askForLogin } from "./login-page.ts";
import { Roster } from "./roster.ts";
import { digestOf } from "./secrets.ts";
import { Sessions } from "./sessions.ts";

/** A request sees a change at once. This is for streams, while none comes. */
const POLL_MS = 100;

export interface Visit {
  caller: Caller;
  credential: Credential;
}

/** What the routes of accounts find in the context of a request that has been let in. */
export interface Admission extends Visit {
  door: Door;
  /** Whether it would be let in under these accounts too. */
  holdsIn(directory: Directory): boolean;
}

/** By data folder, since Vite makes its server anew when it restarts. */
const doors = new Map<string, Door>();

export function openDoor(workspaces: Workspaces): Door {
  const door = remember(doors, workspaces.host.data, () => new Door(workspaces));
  door.workspaces = workspaces;
  return door;
}

export function doorAt(data: string): Door | undefined {
  return doors.get(data);
}

export class Door {
  workspaces: Workspaces;
  readonly attempts = new Attempts();
  readonly sessions: Sessions;
  readonly roster: Roster;
  readonly #admitted = new Admitted();
  #appId = "";

  constructor(workspaces: Workspaces) {
    this.workspaces = workspaces;
    this.sessions = new Sessions(this.host.data);
    this.roster = new Roster(this.host.data, (now, before) => this.#takeUp(now, before));
    // Accounts may have been turned on under a client that needed no login.
    void workspaces.drop(LOCAL_HOME.folder);
    setInterval(() => this.sweep(), POLL_MS).unref();
  }

  get host(): Host {
    return this.workspaces.host;
  }

  /** Throws while the accounts cannot be read. */
  directory(): Directory {
    const directory = this.roster.current();
    if (!directory) throw this.roster.failure;
    return directory;
  }

  identify(request: IncomingMessage): Visit | undefined {
    const directory = this.roster.current();
    const credential = directory && credentialOf(request, this.#appId, this.host.site());
    const caller = credential && this.#callerOf(credential, directory);
    return caller && { caller, credential };
  }

  /** Who is calling, or for a browser the way to the login. Any other refusal is thrown. */
  async receive(context: Context): Promise<Visit | Response> {
    keepPrivate(context.env.outgoing);
    const site = this.host.site();
    const visit = this.identify(context.env.incoming);
    if (!visit) return askForLogin(context, site.base, this.directory());
    if (visit.credential.kind === "session") await assertNotForged(context, site.settings);
    return visit;
  }

  /** The answer goes on only for as long as the rule holds. */
  letIn(
    context: Context,
    visit: Visit,
    rule: (caller: Caller) => boolean,
    route: Pick<Route, "service" | "mayEndLogin">,
  ): void {
    const { caller, credential } = visit;
    const holdsIn = (directory: Directory): boolean => {
      const now = this.#callerOf(credential, directory);
      return now !== undefined && rule(now);
    };
    context.set("admission", { ...visit, door: this, holdsIn } satisfies Admission);
    if (!route.mayEndLogin) this.#admitted.hold(context.env.outgoing, holdsIn);
    if (route.service === "a2a" && credential.kind === "token")
      this.#admitted.noteAgentWork(credential.hash, caller.user.folder);
  }

  /** For what Vite answers in `dev`. */
  letPass(request: IncomingMessage, response: ServerResponse): Person | undefined {
    keepPrivate(response);
    return this.identify(request)?.caller.person;
  }

  letConnect(request: IncomingMessage, socket: Duplex): boolean {
    const visit = this.identify(request);
    if (visit) this.#admitted.hold(socket, (now) => this.#callerOf(visit.credential, now) !== undefined);
    return visit !== undefined;
  }

  cookie(request: IncomingMessage, secret?: string): string {
    return sessionCookie(request, this.#appId, this.host.site(), secret);
  }

  sweep(): void {
    this.#admitted.cutOff(this.roster.current());
  }

  #callerOf({ kind, hash }: Credential, directory: Directory): Caller | undefined {
    return kind === "token" ? directory.byTokenHash.get(hash) : this.sessions.callerOf(hash, directory);
  }

  #takeUp(now: Directory, before: Directory | undefined): void {
    // A copy of a data folder has its id, and two containers may have one path.
    this.#appId = digestOf(now.accounts.id + this.host.data).slice(0, 10);
    this.#admitted.cutOff(now);
    for (const home of this.#admitted.takeOrphanedHomes(now)) void this.workspaces.drop(home);
    if (before) followChange(this.workspaces, before, now);
  }
}
