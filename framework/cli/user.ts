import { LOCAL_HOME } from "../compiler/data-folder.ts";
import { Directory } from "../server/accounts/directory.ts";
import { findUser } from "../server/accounts/find.ts";
import { hashPassword } from "../server/accounts/secrets.ts";
import { changeAccounts, readAccounts } from "../server/accounts/store.ts";
import * as users from "../server/accounts/users.ts";
import { viewOfTokens, viewOfUser } from "../server/accounts/views.ts";
import { type Action, type Invocation, printList, remindOfConfig, removalOptions, runAction } from "./accounts.ts";
import type { Flags } from "./flags.ts";
import { readPassword } from "./password.ts";
import { say } from "./terminal.ts";

async function add({ root, data, flags }: Invocation, name: string): Promise<void> {
  // Before anyone types a password in vain.
  users.toFreeName(readAccounts(data), name);
  const details = {
    name,
    fullName: flags["full-name"],
    isAdmin: flags.admin === true,
    groups: (flags.group ?? []).flatMap((each) => each.split(",")),
    passwordHash: await hashPassword(await readPassword(flags)),
  };
  const { user, newGroups } = await changeAccounts(data, (accounts) => {
    const count = accounts.groups.length;
    return { user: users.addUser(accounts, details), newGroups: accounts.groups.slice(count) };
  });
  for (const group of newGroups) say(`Added the group ${group.name}.`);
  const takeover = user.folder === LOCAL_HOME.folder ? ', who takes over the files of "local"' : "";
  say(`Added the ${user.isAdmin ? "admin" : "user"} ${user.name}${takeover}.`);
  remindOfConfig(root);
}

async function remove(invocation: Invocation, name: string): Promise<void> {
  await changeAccounts(invocation.data, (accounts) => users.removeUser(accounts, name), removalOptions(invocation));
  say(`Removed the user ${name}.`);
}

function list(invocation: Invocation, name?: string): void {
  const accounts = readAccounts(invocation.data);
  const wanted = name && findUser(accounts, name);
  const callers = [...new Directory(accounts).callers.values()].filter(({ user }) => !wanted || user === wanted);
  printList(invocation, callers.map(viewOfUser), ({ username, isAdmin, groups, managedGroups }) => [
    username,
    isAdmin ? "admin" : "",
    groups.map((group) => (managedGroups.includes(group) ? `${group} (manager)` : group)).join(", "),
  ]);
}

async function passwd({ data, flags }: Invocation, name: string): Promise<void> {
  findUser(readAccounts(data), name);
  const passwordHash = await hashPassword(await readPassword(flags));
  const keepTokens = flags["keep-tokens"] === true;
  await changeAccounts(data, (accounts) => users.setPassword(accounts, name, passwordHash, keepTokens));
  say(`Changed the password of ${name}. Their logins ${keepTokens ? "" : "and tokens "}have ended.`);
}

/** It prints the token alone, for `TOKEN=$(seamwork user token NAME)`. */
async function token({ data, flags }: Invocation, name: string): Promise<void> {
  const added = await changeAccounts(data, (accounts) => users.addToken(accounts, name, flags.label));
  console.log(added.token);
}

function tokens(invocation: Invocation, name: string): void {
  const found = viewOfTokens(findUser(readAccounts(invocation.data), name));
  printList(invocation, found, ({ id, createdAt, label }) => [id, createdAt, label]);
}

async function revoke({ data }: Invocation, name: string, id: string): Promise<void> {
  await changeAccounts(data, (accounts) => users.revokeToken(accounts, name, id));
  say(`Revoked that token of ${name}.`);
}

async function setAdmin({ data }: Invocation, name: string, isAdmin: boolean): Promise<void> {
  await changeAccounts(data, (accounts) => users.changeUser(accounts, name, { isAdmin }));
  say(`${name} is ${isAdmin ? "an" : "not an"} admin now.`);
}

const ACTIONS: Record<string, Action> = {
  add: { takes: ["NAME"], options: ["password-stdin", "admin", "group", "full-name"], run: add },
  remove: { takes: ["NAME"], options: ["delete-files"], run: remove },
  list: { takes: ["[NAME]"], options: ["json"], run: list },
  passwd: { takes: ["NAME"], options: ["password-stdin", "keep-tokens"], run: passwd },
  token: { takes: ["NAME"], options: ["label"], run: token },
  tokens: { takes: ["NAME"], options: ["json"], run: tokens },
  revoke: { takes: ["NAME", "ID"], run: revoke },
  promote: { takes: ["NAME"], run: (invocation, name) => setAdmin(invocation, name, true) },
  demote: { takes: ["NAME"], run: (invocation, name) => setAdmin(invocation, name, false) },
};

export function user(words: string[], flags: Flags): Promise<void> {
  return runAction("user", ACTIONS, words, flags);
}
