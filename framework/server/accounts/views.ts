// What the API and the command line show of accounts. None of it is secret.
import type { Caller } from "./directory.ts";
import type { Group, User } from "./format.ts";
import type { TokenInfo } from "./users.ts";

export function viewOfUser({ user, groups, managedGroups }: Caller) {
  return { username: user.name, fullName: user.fullName || user.name, isAdmin: user.isAdmin, groups, managedGroups };
}

export function viewOfGroup({ name, members, managers }: Group) {
  return { name, members, managers };
}

export function viewOfTokens({ tokens }: User): TokenInfo[] {
  return tokens.map(({ id, label, createdAt }) => ({ id, label, createdAt }));
}
