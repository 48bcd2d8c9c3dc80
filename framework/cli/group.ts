import { Directory } from "../server/accounts/directory.ts";
import { findGroup } from "../server/accounts/find.ts";
import * as groups from "../server/accounts/groups.ts";
import { changeAccounts, readAccounts } from "../server/accounts/store.ts";
import { viewOfGroup } from "../server/accounts/views.ts";
import { type Action, type Invocation, printList, removalOptions, runAction } from "./accounts.ts";
import type { Flags } from "./flags.ts";
import { say } from "./terminal.ts";

async function add({ data }: Invocation, name: string): Promise<void> {
  const added = await changeAccounts(data, (accounts) => groups.addGroup(accounts, name));
  say(`Added the group ${added.name}.`);
}

async function remove(invocation: Invocation, name: string): Promise<void> {
  await changeAccounts(invocation.data, (accounts) => groups.removeGroup(accounts, name), removalOptions(invocation));
  say(`Removed the group ${name}.`);
}

function list(invocation: Invocation, wanted?: string): void {
  const accounts = readAccounts(invocation.data);
  const found = wanted ? [findGroup(accounts, wanted)] : new Directory(accounts).groups;
  printList(invocation, found.map(viewOfGroup), ({ name, members, managers }) => [
    name,
    members.map((member) => (managers.includes(member) ? `${member} (manager)` : member)).join(", "),
  ]);
}

async function addMember({ data, flags }: Invocation, name: string, user: string): Promise<void> {
  const isManager = flags.manager === true;
  await changeAccounts(data, (accounts) => groups.setMember(accounts, name, user, isManager));
  say(`${user} is a ${isManager ? "manager" : "member, and no manager,"} of ${name} now.`);
}

async function removeMember({ data }: Invocation, name: string, user: string): Promise<void> {
  await changeAccounts(data, (accounts) => groups.removeMember(accounts, name, user));
  say(`${user} has left ${name}.`);
}

const ACTIONS: Record<string, Action> = {
  add: { takes: ["NAME"], run: add },
  remove: { takes: ["NAME"], options: ["delete-files"], run: remove },
  list: { takes: ["[NAME]"], options: ["json"], run: list },
  "add-member": { takes: ["NAME", "USER"], options: ["manager"], run: addMember },
  "remove-member": { takes: ["NAME", "USER"], run: removeMember },
};

export function group(words: string[], flags: Flags): Promise<void> {
  return runAction("group", ACTIONS, words, flags);
}
