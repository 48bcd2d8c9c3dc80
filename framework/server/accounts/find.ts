import { didYouMean } from "../../core/nearest.ts";
import { Refusal } from "../refusal.ts";
import type { Accounts, Group, User } from "./format.ts";
import { foldName, quoted } from "./names.ts";

function find<T extends { name: string }>(all: T[], kind: string, given: string): T {
  const name = foldName(given);
  const found = all.find((each) => each.name === name);
  if (found) return found;
  const hint = didYouMean(
    name.slice(0, 80),
    all.map((each) => each.name),
  );
  throw new Refusal(404, `There is no ${kind} ${quoted(given)}.${hint}`);
}

export function findUser({ users }: Accounts, name: string): User {
  return find(users, "user", name);
}

export function findGroup({ groups }: Accounts, name: string): Group {
  return find(groups, "group", name);
}
