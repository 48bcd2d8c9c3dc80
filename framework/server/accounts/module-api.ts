// The modules of a home or a group, by name only, and their switches.
import fs from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { labelOf } from "../../compiler/data-folder.ts";
import type { Host } from "../host.ts";
import { homeLayerOf, type Person } from "../person.ts";
import { Refusal } from "../refusal.ts";
import type { Call } from "../route.ts";
import { flag } from "./bodies.ts";
import { confirm, directoryOf } from "./confirmed.ts";
import { type Caller, groupLayer } from "./directory.ts";
import { findGroup, findUser } from "./find.ts";
import type { Accounts, Group, User } from "./format.ts";
import { withOrWithout } from "./groups.ts";
import { quoted } from "./names.ts";

/** A module that is slow to compile must not keep an admin from its switch. */
const COMPILE_WAIT_MS = 5000;

function ownerOf(accounts: Accounts, { user, group = "" }: Call["params"]): User | Group {
  return user === undefined ? findGroup(accounts, group) : findUser(accounts, user);
}

/** No link is followed. */
async function foldersIn(folder: string): Promise<string[]> {
  if (!(await fs.lstat(folder).catch(() => undefined))?.isDirectory()) return [];
  const entries = await fs.readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith(".")).map(({ name }) => name);
}

/** With those that are switched off and gone, whose switch would still hold for a new one. */
async function modulesOf(host: Host, { folder, switchedOff }: User | Group): Promise<string[]> {
  const root = path.join(host.data, folder, "mod");
  const names = new Set(switchedOff);
  for (const author of await foldersIn(root))
    for (const repo of await foldersIn(path.join(root, author))) names.add(`${author}/${repo}`);
  return [...names].sort();
}

/** Where the top layer is left out as a whole, any of its modules may be the cause, and none of them runs. */
async function findBroken(host: Host, person: Person, names: string[]): Promise<string[]> {
  const [{ personal }] = await host.sitesOf(person);
  const label = labelOf(homeLayerOf(person));
  const isLeftOut = personal?.problems.some(({ severity, file }) => severity === "error" && file === label);
  return isLeftOut ? names : host.personal.brokenModules(person);
}

export async function listModules(call: Call): Promise<Response> {
  const { host } = call.workspace;
  const { accounts, callers } = directoryOf(call);
  const owner = ownerOf(accounts, call.params);
  const names = await modulesOf(host, owner);
  const person: Person =
    call.params.user === undefined
      ? { name: owner.name, layers: [groupLayer(owner as Group)] }
      : (callers.get(owner.name) as Caller).person;
  const compiled = names.length > 0 ? findBroken(host, person, names) : undefined;
  const broken = await Promise.race([compiled, sleep(COMPILE_WAIT_MS, undefined, { ref: false })]);
  const modules = names.map((name) => {
    const isOn = !owner.switchedOff.includes(name);
    return { name, isOn, isBroken: broken && isOn && broken.includes(name) };
  });
  return Response.json({ modules });
}

export async function switchModule(call: Call): Promise<Response> {
  const name = `${call.params.author}/${call.params.repo}`;
  const { body, change } = await confirm(call, { isOn: flag });
  const names = await modulesOf(call.workspace.host, ownerOf(directoryOf(call).accounts, call.params));
  if (!names.includes(name)) throw new Refusal(404, `There is no module ${quoted(name)} in this layer.`);
  await change((accounts) => {
    const owner = ownerOf(accounts, call.params);
    owner.switchedOff = withOrWithout(owner.switchedOff, name, !body.isOn);
  });
  return Response.json({ name, isOn: body.isOn });
}
