import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createFolder, writeFiles } from "../../testing/folders.ts";
import { Directory } from "./directory.ts";
import { addGroup, removeGroup } from "./groups.ts";
import { toNewName } from "./names.ts";
import { changeAccounts, readAccounts } from "./store.ts";
import { addUser } from "./users.ts";

test("changes that are made at once are all kept", async () => {
  const data = createFolder();
  const names = Array.from({ length: 20 }, (_, index) => `group-${index}`);
  await Promise.all(names.map((name) => changeAccounts(data, (accounts) => addGroup(accounts, name))));
  expect(readAccounts(data).groups).toHaveLength(20);
});

test("files that were laid ready are the new owner's, and those written after a removal are not", async () => {
  const data = createFolder();
  await changeAccounts(data, () => {});
  const hasFile = () => fs.existsSync(path.join(data, "groups/team/a.md"));
  const add = () => {
    writeFiles(data, { "groups/team/a.md": "" });
    return changeAccounts(data, (accounts) => addGroup(accounts, "team"));
  };
  await add();
  expect(hasFile()).toBe(true);
  await changeAccounts(data, (accounts) => removeGroup(accounts, "team"));
  await add();
  expect(hasFile()).toBe(false);
  expect(fs.readdirSync(path.join(data, "removed/groups"))).toHaveLength(2);
});

test("a person's layers are their groups' in order of name, and then their home", () => {
  const accounts = readAccounts(createFolder());
  addUser(accounts, { name: "constructor", passwordHash: "", groups: ["b", "a"] });
  for (const name of ["first", "second"]) addUser(accounts, { name, passwordHash: "", isAdmin: true });
  const folders = [...new Directory(accounts).callers.values()].map(({ person }) =>
    person.layers.map(({ folder }) => folder),
  );
  expect(folders).toEqual([["groups/a", "groups/b", "users/constructor"], ["users/local"], ["users/second"]]);
});

test.each(["", "..", ".a", "a.", "a/b", "a\\b", "a b", "a:b", "NUL", "con.txt", "Local", "é", "a".repeat(65)])(
  "%j is no name",
  (name) => expect(() => toNewName(name, "name")).toThrow("cannot be a name"),
);
