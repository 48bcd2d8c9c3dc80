import type { Context } from "hono";
import { clientOf } from "../network.ts";
import { Refusal } from "../refusal.ts";
import type { Call } from "../route.ts";
import type { Workspaces } from "../workspaces.ts";
import { readBody, text } from "./bodies.ts";
import { admissionOf } from "./confirmed.ts";
import { assertNotForged } from "./csrf.ts";
import type { Caller } from "./directory.ts";
import { type Door, openDoor } from "./door.ts";
import type { User } from "./format.ts";
import { destinationOf, loginPage } from "./login-page.ts";
import { foldName } from "./names.ts";
import { isPassword } from "./secrets.ts";
import { viewOfUser } from "./views.ts";

async function logIn(context: Context, door: Door, username: string, password: string): Promise<Caller> {
  const { settings } = door.host.site();
  await assertNotForged(context, settings);
  const name = foldName(username).slice(0, 80);
  let caller: Caller | undefined;
  const isRight = await door.attempts.logIn(name, clientOf(context.env.incoming, settings), () => {
    caller = door.directory().callers.get(name);
    return isPassword(password, caller?.user.passwordHash);
  });
  if (!isRight || !caller) throw new Refusal(401, "The username or password is wrong.");

  // What the last person at this browser still has open ends here.
  const earlier = door.identify(context.env.incoming);
  if (earlier && earlier.caller.user.id !== caller.user.id) await endSession(door, earlier.credential.hash);
  await beginSession(context, door, caller.user);
  return caller;
}

export async function beginSession(context: Context, door: Door, user: User): Promise<void> {
  context.header("set-cookie", door.cookie(context.env.incoming, await door.sessions.begin(user)));
  context.header("cache-control", "private, no-store");
}

async function endSession(door: Door, hash: string): Promise<void> {
  await door.sessions.end(hash);
  door.sweep();
}

export async function logInWithJson(context: Context, workspaces: Workspaces): Promise<Response> {
  const { username, password } = await readBody(context, { username: text, password: text });
  return context.json(viewOfUser(await logIn(context, openDoor(workspaces), username, password)));
}

export async function showForm(context: Context, workspaces: Workspaces): Promise<Response> {
  const door = openDoor(workspaces);
  const loggedInAs = door.identify(context.env.incoming)?.caller.user.name;
  return loginPage({ base: door.host.site().base, hasUsers: door.directory().callers.size > 0, loggedInAs });
}

export async function logInWithForm(context: Context, workspaces: Workspaces): Promise<Response> {
  const { base } = workspaces.host.site();
  const form = new URLSearchParams(await context.req.text().catch(() => ""));
  const username = form.get("username") ?? "";
  try {
    await logIn(context, openDoor(workspaces), username, form.get("password") ?? "");
    return context.redirect(destinationOf(context.req.query("next"), base), 303);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return loginPage({ base, hasUsers: true, username, error });
  }
}

export async function logOut(call: Call): Promise<Response> {
  const { context } = call;
  const { door, credential } = admissionOf(call);
  if (credential.kind === "token") throw new Refusal(400, "A token has no login to end. Revoke it instead.");
  await endSession(door, credential.hash);
  context.header("set-cookie", door.cookie(context.env.incoming));
  const isForm = context.req.header("accept")?.includes("text/html");
  return isForm ? context.redirect(`${door.host.site().base}login`, 303) : context.json({});
}
