import type { PersonalLayer } from "../../compiler/data-folder.ts";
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
    for (const user of byName(accounts.users)) {
      const person: Person = { name: user.name, layers: [layerOf("home", user)] };
      const caller = { user, groups: [], managedGroups: [], person };
      this.callers.set(user.name, caller);
      for (const { hash } of user.tokens) this.byTokenHash.set(hash, caller);
    }
    for (const group of this.groups) {
      const layer = groupLayer(group);
      const managers = new Set(group.managers);
      for (const name of new Set([...group.members, ...managers])) {
        const caller = this.callers.get(name);
        caller?.groups.push(group.name);
        caller?.person.layers.splice(-1, 0, layer);
        if (managers.has(name)) caller?.managedGroups.push(group.name);
      }
    }
  }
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
