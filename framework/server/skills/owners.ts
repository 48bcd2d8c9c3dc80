import type { PersonalLayer } from "../../compiler/data-folder.ts";
import type { Roster } from "../accounts/roster.ts";
import type { Host } from "../host.ts";
import { homeLayerOf } from "../person.ts";

export interface Owner {
  name: string;
  /** Tells them from an earlier user of that name. */
  id: string;
  home: PersonalLayer;
}

const NOBODY: Owner[] = [];
const known = new WeakMap<Host, Promise<Roster>>();
const lists = new WeakMap<object, Owner[]>();

/** The users as of this moment. It is the same list until the accounts change. Without accounts, nobody shares. */
export async function ownersOf(host: Host): Promise<readonly Owner[]> {
  if (!host.site().settings.accounts) return NOBODY;
  const roster =
    known.get(host) ?? import("../accounts/roster.ts").then(({ Roster }) => new Roster(host.data, () => {}));
  known.set(host, roster);
  const directory = (await roster).current();
  if (!directory) return NOBODY;
  const owners =
    lists.get(directory) ??
    [...directory.callers.values()].map(({ user, person }) => ({
      name: user.name,
      id: user.id,
      home: homeLayerOf(person),
    }));
  lists.set(directory, owners);
  return owners;
}
