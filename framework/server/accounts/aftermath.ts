import type { Workspaces } from "../workspaces.ts";
import type { Directory } from "./directory.ts";
import { ownersOf } from "./folders.ts";
import { stampOf } from "./sessions.ts";

/** Brings what the server keeps for people into line with a change of the accounts. */
export function followChange(workspaces: Workspaces, before: Directory, after: Directory): void {
  for (const [name, { user, person }] of before.callers) {
    const now = after.callers.get(name);
    if (!now || stampOf(now.user) !== stampOf(user)) void workspaces.drop(user.folder);
    else if (JSON.stringify(now.person) !== JSON.stringify(person))
      void workspaces
        .of(now.person)
        .refresh()
        .catch(() => {});
  }

  const owners = ownersOf(after.accounts);
  const earlier = ownersOf(before.accounts);
  const hasChangedHands = (folder: string): boolean => owners.get(folder) !== earlier.get(folder);
  for (const folder of new Set([...earlier.keys(), ...before.accounts.vacated]))
    if (hasChangedHands(folder)) void workspaces.host.takeUp(folder, [["mod"]]);
}
