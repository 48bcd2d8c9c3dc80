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
import { followChange } from "./aftermath.ts";
import { Attempts } from "./attempts.ts";
import { keepPrivate } from "./caching.ts";
import { type Credential, credentialOf, sessionCookie } from "./credentials.ts";
import { assertNotForged } from "./csrf.ts";
import { type Caller, Directory } from "./directory.ts";
import { AccountError, toResponse } from "./errors.ts";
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

type Rule = (caller: Caller) => boolean;

/** By data folder, since Vite makes its server anew when it restarts. */
const doors = new Map<string, Door>();

export function openDoor(workspaces: Workspaces): Door {
  const door = remember(doors, workspaces.host.data, () => new Door(workspaces));
  door.workspaces = workspaces;
  return door;
}

export class Door {
  workspaces: Workspaces;
  readonly attempts = new Attempts();
  readonly sessions: Sessions;
  readonly roster: Roster;
  readonly #open = new Map<ServerResponse | Duplex, { credential: Credential; isAllowed: Rule }>();
  /** The home of each token that has set an agent to work, which outlasts the request. */
  readonly #employers = new Map<string, string>();
  #lastGood: Directory | undefined;
  #lastFailure: string | undefined;
  #appId = "";

  constructor(workspaces: Workspaces) {
    this.workspaces = workspaces;
    this.sessions = new Sessions(this.host.data);
    this.roster = new Roster(this.host.data, (now) => this.#takeUp(now));
    // Accounts may have been turned on under a client that needed no login.
    void workspaces.drop(LOCAL_HOME.folder);
    setInterval(() => this.sweep(), POLL_MS).unref();
  }

  get host(): Host {
    return this.workspaces.host;
  }

  /** Throws while the accounts cannot be read. */
  directory(): Directory {
    const state = this.roster.current();
    if (state instanceof AccountError) throw state;
    return state;
  }

  checkAtStart(): void {
    if (this.directory().callers.size > 0) return;
    console.error('[seamwork] Nobody can log in yet. Add the first admin with "seamwork user add NAME --admin".');
  }

  identify(request: IncomingMessage): Visit | undefined {
    const state = this.roster.current();
    const credential = credentialOf(request, this.#appId, this.host.site());
    const caller = credential && this.#callerOf(credential, state);
    return caller && { caller, credential };
  }

  /** Who is calling, or else the refusal. */
  async receive(context: Context): Promise<Visit | Response> {
    keepPrivate(context.env.outgoing);
    try {
      const site = this.host.site();
      const visit = this.identify(context.env.incoming);
      if (!visit) return askForLogin(context, site.base, this.directory());
      if (visit.credential.kind === "session") await assertNotForged(context, site.settings);
      return visit;
    } catch (error) {
      return toResponse(error);
    }
  }

  /** The answer goes on only for as long as the rule holds. */
  letIn(context: Context, visit: Visit, isAllowed: Rule, route: Pick<Route, "service" | "mayEndLogin">): void {
    const { caller, credential } = visit;
    context.set("admission", { ...visit, door: this, isAllowed } satisfies Admission);
    if (!route.mayEndLogin) this.#hold(context.env.outgoing, credential, isAllowed);
    if (route.service === "a2a" && credential.kind === "token")
      this.#employers.set(credential.hash, caller.user.folder);
  }

  /** For what Vite answers in `dev`. */
  letPass(request: IncomingMessage, response: ServerResponse): Person | undefined {
    keepPrivate(response);
    return this.identify(request)?.caller.person;
  }

  letConnect(request: IncomingMessage, socket: Duplex): boolean {
    const visit = this.identify(request);
    if (visit) this.#hold(socket, visit.credential, () => true);
    return visit !== undefined;
  }

  cookie(request: IncomingMessage, secret?: string): string {
    return sessionCookie(request, this.#appId, this.host.site(), secret);
  }

  /** Cuts off every answer whose caller would not be let in now. */
  sweep(state = this.roster.current()): void {
    for (const [stream, { credential, isAllowed }] of this.#open)
      if (!this.holds(credential, isAllowed, state)) stream.destroy();
  }

  holds(credential: Credential, isAllowed: Rule, state: Directory | AccountError): boolean {
    const caller = this.#callerOf(credential, state);
    return caller !== undefined && isAllowed(caller);
  }

  #callerOf({ kind, hash }: Credential, state: Directory | AccountError): Caller | undefined {
    if (!(state instanceof Directory)) return undefined;
    return kind === "token" ? state.byTokenHash.get(hash) : this.sessions.callerOf(hash, state);
  }

  #hold(stream: ServerResponse | Duplex, credential: Credential, isAllowed: Rule): void {
    if (stream.destroyed) return;
    this.#open.set(stream, { credential, isAllowed });
    stream.once("close", () => this.#open.delete(stream));
  }

  #takeUp(now: Directory | AccountError): void {
    this.sweep(now);
    if (now instanceof AccountError) {
      if (this.#lastGood && now.message !== this.#lastFailure) console.error(`[seamwork] ${now.message}`);
      this.#lastFailure = now.message;
      return;
    }
    this.#lastFailure = undefined;
    // A copy of a data folder has its id, and two containers may have one path.
    this.#appId = digestOf(now.accounts.id + this.host.data).slice(0, 10);
    if (this.#lastGood) followChange(this.workspaces, this.#lastGood, now);
    this.#lastGood = now;
    for (const [hash, home] of this.#employers)
      if (!now.byTokenHash.has(hash) && this.#employers.delete(hash)) void this.workspaces.drop(home);
  }
}

/** What the routes of accounts find in the context of a request that has been let in. */
export interface Admission extends Visit {
  door: Door;
  isAllowed: Rule;
}
