import { expect, test } from "vitest";
import { LOCAL } from "./person.ts";
import { Workspaces } from "./workspaces.ts";

test("dropping a workspace ends what it keeps, a late call keeps nothing more, and the next caller starts anew", async () => {
  const workspaces = new Workspaces({});
  const closed = [];
  const open = (name) => () => ({ name, close: () => closed.push(name) });
  const first = workspaces.of(LOCAL);
  await first.keep("shell", open("first"));

  await workspaces.drop("users/local");
  expect(closed).toEqual(["first"]);
  await expect(first.keep("shell", open("late"))).rejects.toThrow("has ended");
  expect((await workspaces.of(LOCAL).keep("shell", open("next"))).name).toBe("next");
});
