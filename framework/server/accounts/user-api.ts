import * as z from "zod";
import { LOCAL_HOME } from "../../compiler/data-folder.ts";
import type { Call } from "../route.ts";
import { flag, text } from "./bodies.ts";
import { admissionOf, confirm, directoryOf } from "./confirmed.ts";
import { callerIn } from "./directory.ts";
import { findGroup, findUser } from "./find.ts";
import type { Accounts, User } from "./format.ts";
import { beginSession } from "./login.ts";
import { answerRemoval } from "./removal.ts";
import * as users from "./users.ts";
import { viewOfTokens, viewOfUser } from "./views.ts";

type Params = Record<"user" | "token", string>;

const details = { fullName: text.optional(), isAdmin: flag.optional() };

function viewIn(accounts: Accounts, user: User) {
  return viewOfUser(callerIn(accounts, user));
}

/** The first admin's `storageKey` is empty, so that they keep what a browser has from before accounts. */
export function showMe(call: Call): Response {
  const { caller } = admissionOf(call);
  const storageKey = caller.user.folder === LOCAL_HOME.folder ? "" : caller.user.id;
  return Response.json({ ...viewOfUser(caller), storageKey });
}

export function listUsers(call: Call): Response {
  return Response.json({ users: [...directoryOf(call).callers.values()].map(viewOfUser) });
}

export async function addUser(call: Call): Promise<Response> {
  const groups = z.array(text, "must be a list of names").default([]);
  const { body, hash, change } = await confirm(call, { username: text, newPassword: text, groups, ...details });
  const passwordHash = await hash(body.newPassword);
  const added = await change((accounts) => {
    for (const group of body.groups) findGroup(accounts, group);
    return viewIn(accounts, users.addUser(accounts, { ...body, name: body.username, passwordHash }));
  });
  return Response.json(added, { status: 201 });
}

export async function changeUser(call: Call): Promise<Response> {
  const { user } = call.params as Params;
  const { body, change } = await confirm(call, details);
  return Response.json(await change((accounts) => viewIn(accounts, users.changeUser(accounts, user, body))));
}

export function removeUser(call: Call): Promise<Response> {
  const { user } = call.params as Params;
  return answerRemoval(call, (accounts) => users.removeUser(accounts, user));
}

/** The caller's own where the path names nobody. Their browser stays logged in, with a new cookie. */
export async function setPassword(call: Call): Promise<Response> {
  const { door, caller, credential } = admissionOf(call);
  const { body, hash, change } = await confirm(call, { newPassword: text, keepTokens: flag.optional() });
  const passwordHash = await hash(body.newPassword);
  const name = call.params.user ?? caller.user.name;
  const user = await change((accounts) => users.setPassword(accounts, name, passwordHash, body.keepTokens));
  if (user.id === caller.user.id && credential.kind === "session") await beginSession(call.context, door, user);
  return call.context.json({});
}

export function listTokens(call: Call): Response {
  const { user } = call.params as Params;
  return Response.json({ tokens: viewOfTokens(findUser(directoryOf(call).accounts, user)) });
}

export async function addToken(call: Call): Promise<Response> {
  const { user } = call.params as Params;
  const { body, change } = await confirm(call, { label: text.optional() });
  return Response.json(await change((accounts) => users.addToken(accounts, user, body.label)), { status: 201 });
}

export async function revokeToken(call: Call): Promise<Response> {
  const { user, token } = call.params as Params;
  const { change } = await confirm(call, {});
  await change((accounts) => users.revokeToken(accounts, user, token));
  return Response.json({});
}
