export interface TestUser {
  password?: string;
  isAdmin?: boolean;
  /** They are made as needed. */
  groups?: string[];
  managedGroups?: string[];
}

export interface Secrets {
  password: string;
  token: string;
}

const DEFAULT_PASSWORD = "a password for tests";

/** A hash is slow to make, so all users with one password share it, in every app that this process starts. */
const hashes = new Map<string, string>();

/** Adds users to a data folder, in one write. */
export async function addUsers(data: string, users: Record<string, TestUser>): Promise<Record<string, Secrets>> {
  const { hashPassword } = await import("../server/accounts/secrets.ts");
  const { changeAccounts } = await import("../server/accounts/store.ts");
  const { setMember } = await import("../server/accounts/groups.ts");
  const { addToken, addUser } = await import("../server/accounts/users.ts");

  for (const { password = DEFAULT_PASSWORD } of Object.values(users))
    if (!hashes.has(password)) hashes.set(password, await hashPassword(password));

  return changeAccounts(data, (accounts) => {
    const secrets: Record<string, Secrets> = {};
    for (const [name, user] of Object.entries(users)) {
      const { password = DEFAULT_PASSWORD, isAdmin, groups = [], managedGroups = [] } = user;
      const passwordHash = hashes.get(password) as string;
      addUser(accounts, { name, passwordHash, isAdmin, groups: [...groups, ...managedGroups] });
      for (const group of managedGroups) setMember(accounts, group, name, true);
      secrets[name] = { password, token: addToken(accounts, name, "tests").token };
    }
    return secrets;
  });
}
