// The rules for groups. Each function alters the accounts that `changeAccounts` gives it.
import { Refusal } from "../refusal.ts";
import { findGroup, findUser } from "./find.ts";
import type { Accounts, Group } from "./format.ts";
import { toNewName } from "./names.ts";
import { newId } from "./secrets.ts";

export function addGroup(accounts: Accounts, given: string): Group {
  const name = toNewName(given, "name");
  if (accounts.groups.some((group) => group.name === name))
    throw new Refusal(409, `There is a group "${name}" already.`, "name");
  const group = { name, id: newId(), folder: `groups/${name}`, switchedOff: [], members: [], managers: [] };
  accounts.groups.push(group);
  return group;
}

export function removeGroup(accounts: Accounts, name: string): void {
  accounts.groups.splice(accounts.groups.indexOf(findGroup(accounts, name)), 1);
}

/** A manager is a member too. Without `isManager`, they stay what they were. */
export function setMember(accounts: Accounts, groupName: string, username: string, isManager?: boolean): Group {
  const group = findGroup(accounts, groupName);
  const { name } = findUser(accounts, username);
  group.members = withOrWithout(group.members, name, true);
  group.managers = withOrWithout(group.managers, name, isManager ?? group.managers.includes(name));
  return group;
}

export function removeMember(accounts: Accounts, groupName: string, username: string): Group {
  const group = findGroup(accounts, groupName);
  const { name } = findUser(accounts, username);
  if (!group.members.includes(name)) throw new Refusal(404, `"${name}" is not a member of "${group.name}".`);
  leave(group, name);
  return group;
}

export function leave(group: Group, username: string): void {
  group.members = withOrWithout(group.members, username, false);
  group.managers = withOrWithout(group.managers, username, false);
}

/** Sorted. */
export function withOrWithout(names: string[], name: string, isWith: boolean): string[] {
  const others = names.filter((each) => each !== name);
  return isWith ? [...others, name].sort() : others;
}
