import { isDeepStrictEqual } from "node:util";
import type { Workspaces } from "../workspaces.ts";
import type { Directory } from "./directory.ts";
import { ownersOf } from "./folders.ts";
import { stampOf } from "./sessions.ts";

/** Brings what the server keeps for people into line with a change of the accounts. */
export function followChange(workspaces: Workspaces, before: Directory, after: Directory): void {
  for (const [name, { user, person }] of before.callers) {
    const now = after.callers.get(name);
    if (!now || stampOf(now.user) !== stampOf(user)) void workspaces.drop(user.folder);
    else if (!isDeepStrictEqual(now.person, person)) void workspaces.of(now.person).refresh();
  }

  const owners = ownersOf(after.accounts);
  const earlier = ownersOf(before.accounts);
  for (const folder of new Set([...earlier.keys(), ...before.accounts.vacated])) {
    if (owners.get(folder) === earlier.get(folder)) continue;
    workspaces.host.personal.forget(folder);
    void workspaces.refresh(folder);
  }
}
