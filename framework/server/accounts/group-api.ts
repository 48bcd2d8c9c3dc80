import type { Call } from "../route.ts";
import { flag, text } from "./bodies.ts";
import { confirm, directoryOf } from "./confirmed.ts";
import { findGroup } from "./find.ts";
import * as groups from "./groups.ts";
import { answerRemoval } from "./removal.ts";
import { viewOfGroup } from "./views.ts";

type Params = Record<"group" | "user", string>;

export function listGroups(call: Call): Response {
  return Response.json({ groups: directoryOf(call).groups.map(viewOfGroup) });
}

export function showGroup(call: Call): Response {
  const { group } = call.params as Params;
  return Response.json(viewOfGroup(findGroup(directoryOf(call).accounts, group)));
}

export async function addGroup(call: Call): Promise<Response> {
  const { body, change } = await confirm(call, { name: text });
  return Response.json(viewOfGroup(await change((accounts) => groups.addGroup(accounts, body.name))), { status: 201 });
}

export function removeGroup(call: Call): Promise<Response> {
  const { group } = call.params as Params;
  return answerRemoval(call, (accounts) => groups.removeGroup(accounts, group));
}

export async function setMember(call: Call): Promise<Response> {
  const { group, user } = call.params as Params;
  const { body, change } = await confirm(call, { isManager: flag.optional() });
  return Response.json(
    viewOfGroup(await change((accounts) => groups.setMember(accounts, group, user, body.isManager))),
  );
}

export async function removeMember(call: Call): Promise<Response> {
  const { group, user } = call.params as Params;
  const { change } = await confirm(call, {});
  return Response.json(viewOfGroup(await change((accounts) => groups.removeMember(accounts, group, user))));
}
