import type { PersonalLayer } from "../../compiler/data-folder.ts";
import { remember } from "../../core/collections.ts";
import type { Person } from "../person.ts";
import type { Accounts, Group, User } from "./format.ts";

/** A user, with all that follows from the groups. */
export interface Caller {
  user: User;
  groups: string[];
  managedGroups: string[];
  person: Person;
}

/** One state of the accounts, arranged so that a request needs no search. */
export class Directory {
  readonly accounts: Accounts;
  /** By name, and in that order. */
  readonly callers = new Map<string, Caller>();
  readonly groups: Group[];
  readonly byTokenHash = new Map<string, Caller>();

  constructor(accounts: Accounts) {
    this.accounts = accounts;
    this.groups = byName(accounts.groups);
    const groupsOf = new Map<string, Group[]>();
    for (const group of this.groups)
      for (const name of everyoneIn(group)) remember(groupsOf, name, () => []).push(group);
    for (const user of byName(accounts.users)) {
      const caller = toCaller(user, groupsOf.get(user.name) ?? []);
      this.callers.set(user.name, caller);
      for (const { hash } of user.tokens) this.byTokenHash.set(hash, caller);
    }
  }
}

/** One user, where the rest of a directory is not needed. */
export function callerIn({ groups }: Accounts, user: User): Caller {
  return toCaller(user, byName(groups.filter((group) => everyoneIn(group).has(user.name))));
}

function toCaller(user: User, groups: Group[]): Caller {
  return {
    user,
    groups: groups.map(({ name }) => name),
    managedGroups: groups.filter(({ managers }) => managers.includes(user.name)).map(({ name }) => name),
    person: { name: user.name, layers: [...groups.map(groupLayer), layerOf("home", user)] },
  };
}

/** In a file that was edited by hand, a manager may be missing from the members. */
function everyoneIn({ members, managers }: Group): Set<string> {
  return new Set([...members, ...managers]);
}

export function groupLayer(group: Group): PersonalLayer {
  return layerOf(`group ${group.name}`, group);
}

function layerOf(name: string, { folder, switchedOff }: User | Group): PersonalLayer {
  return { name, folder, switchedOff };
}

function byName<T extends { name: string }>(items: T[]): T[] {
  return items.toSorted((a, b) => (a.name < b.name ? -1 : 1));
}
