// The rules for users and their tokens. Each function alters the accounts that `changeAccounts` gives it.
import { LOCAL_HOME } from "../../compiler/data-folder.ts";
import { Refusal } from "../refusal.ts";
import { findUser } from "./find.ts";
import type { Accounts, Token, User } from "./format.ts";
import { addGroup, leave, setMember } from "./groups.ts";
import { quoted, toNewName } from "./names.ts";
import { digestOf, newId, newSecret } from "./secrets.ts";

const MAX_TOKENS = 100;
const MAX_TEXT = 200;

export interface NewUser {
  name: string;
  passwordHash: string;
  fullName?: string;
  isAdmin?: boolean;
  /** Those that are missing are made. */
  groups?: string[];
}

export function toFreeName({ users }: Accounts, given: string): string {
  const name = toNewName(given, "username");
  if (users.some((user) => user.name === name))
    throw new Refusal(409, `There is a user "${name}" already.`, "username");
  return name;
}

export function addUser(accounts: Accounts, { passwordHash, isAdmin = false, ...given }: NewUser): User {
  const name = toFreeName(accounts, given.name);
  const isFirstAdmin = isAdmin && !accounts.users.some((user) => user.isAdmin || user.folder === LOCAL_HOME.folder);
  const folder = isFirstAdmin ? LOCAL_HOME.folder : `users/${name}`;
  const fullName = toLine(given.fullName ?? "", "fullName");
  const user = { name, id: newId(), folder, switchedOff: [], fullName, isAdmin, passwordHash, tokens: [] };
  accounts.users.push(user);
  for (const group of (given.groups ?? []).map((each) => toNewName(each, "groups"))) {
    if (!accounts.groups.some((each) => each.name === group)) addGroup(accounts, group);
    setMember(accounts, group, name);
  }
  return user;
}

export function removeUser(accounts: Accounts, name: string): void {
  const user = findUser(accounts, name);
  assertNotLastAdmin(accounts, user);
  accounts.users.splice(accounts.users.indexOf(user), 1);
  for (const group of accounts.groups) leave(group, user.name);
}

export function changeUser(accounts: Accounts, name: string, to: Pick<NewUser, "isAdmin" | "fullName">): User {
  const user = findUser(accounts, name);
  if (to.isAdmin === false) assertNotLastAdmin(accounts, user);
  if (to.isAdmin && !accounts.users.some((each) => each.isAdmin))
    throw new Refusal(409, 'The first admin takes over the files of "local", so add them as a new user.');
  user.isAdmin = to.isAdmin ?? user.isAdmin;
  user.fullName = toLine(to.fullName ?? user.fullName, "fullName");
  return user;
}

/** It ends every login. Whoever knew the old password could make tokens, so those end too, unless they are kept. */
export function setPassword(accounts: Accounts, name: string, passwordHash: string, keepTokens = false): User {
  const user = findUser(accounts, name);
  user.passwordHash = passwordHash;
  if (!keepTokens) user.tokens = [];
  return user;
}

/** The token itself is given this once. */
export function addToken(accounts: Accounts, name: string, label = ""): TokenInfo & { token: string } {
  const user = findUser(accounts, name);
  if (user.tokens.length >= MAX_TOKENS)
    throw new Refusal(409, `"${user.name}" has ${MAX_TOKENS} tokens, which is the most. Revoke one first.`);
  const token = `sw_${newSecret()}`;
  // With a letter first, no command line takes it for a number.
  const info = { id: `t${newId()}`, label: toLine(label, "label"), createdAt: new Date().toISOString() };
  user.tokens.push({ ...info, hash: digestOf(token) });
  return { ...info, token };
}

export function revokeToken(accounts: Accounts, name: string, idOrToken: string): void {
  const user = findUser(accounts, name);
  const index = user.tokens.findIndex(({ id, hash }) => id === idOrToken || hash === digestOf(idOrToken));
  if (index < 0) throw new Refusal(404, `"${user.name}" has no token ${quoted(idOrToken.slice(0, 17))}.`);
  user.tokens.splice(index, 1);
}

export type TokenInfo = Pick<Token, "id" | "label" | "createdAt">;

function assertNotLastAdmin({ users }: Accounts, user: User): void {
  if (user.isAdmin && !users.some((other) => other.isAdmin && other !== user))
    throw new Refusal(409, `"${user.name}" is the last admin. Make someone else an admin first.`);
}

/** It is printed in terminals, where a control character would be obeyed. */
function toLine(text: string, field: string): string {
  if (text.length <= MAX_TEXT && !/\p{Cc}/u.test(text)) return text.trim();
  throw new Refusal(400, `"${field}" must be one line of at most ${MAX_TEXT} characters.`, field);
}
