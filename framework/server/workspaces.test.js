import { expect, test, vi } from "vitest";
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

test("a service that fails to refresh is named in the log, and the others are still refreshed", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  const workspaces = new Workspaces({});
  const refresh = vi.fn();
  await workspaces.of(LOCAL).keep("first", () => ({ refresh: () => Promise.reject(new Error("It broke.")) }));
  await workspaces.of(LOCAL).keep("second", () => ({ refresh }));

  await workspaces.refresh();
  expect(refresh).toHaveBeenCalledOnce();
  expect(log.mock.calls).toEqual([['[seamwork] Could not refresh "first" for local: It broke.']]);
});
