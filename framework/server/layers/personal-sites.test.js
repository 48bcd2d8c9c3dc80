import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { compileWhatWill } from "./compile-personal.ts";
import { PersonalSites } from "./personal-sites.ts";

const TEAM = { name: "group team", folder: "groups/team", switchedOff: [] };
const homeOf = (name) => ({ name: "home", folder: `users/${name}`, switchedOff: [] });
const SHARED = { version: "shared", files: new Map() };

/** A site's version names its layers. `tried` has those of every compile. */
function sitesWhere(fails) {
  const data = fs.mkdtempSync(path.join(os.tmpdir(), "seamwork-"));
  onTestFinished(() => fs.rmSync(data, { recursive: true }));
  for (const { folder } of [TEAM, homeOf("owner"), homeOf("member")])
    fs.mkdirSync(path.join(data, folder, "mod"), { recursive: true });
  vi.spyOn(console, "error").mockImplementation(() => {});

  const tried = [];
  async function overlay({ layers, notices }) {
    const version = layers.map(({ folder }) => folder).join(" ");
    tried.push(version);
    if (fails(version)) throw new Error("it is too slow");
    return { version, files: new Map(), personal: { problems: notices } };
  }
  const compile = (request) => compileWhatWill(request, SHARED, overlay);
  return { sites: new PersonalSites({ data, shared: () => [SHARED], compile, onChange() {} }), tried };
}

test("a group's slow layer is tried once, however many members have modules and save them", async () => {
  const { sites, tried } = sitesWhere((version) => version.includes("team"));
  const visit = async (name) => (await sites.sitesOf({ layers: [TEAM, homeOf(name)] }))[0];
  await Promise.all([visit("owner"), visit("member")]);
  sites.noteChange("users/owner");
  expect(await visit("owner")).toMatchObject({
    version: "users/owner",
    personal: { problems: [{ file: "The layer of the group team", message: "is left out: it is too slow." }] },
  });
  expect(tried.filter((version) => version.includes("team"))).toHaveLength(1);
});

test("an open page keeps its version when its owner joins a group, and not when they leave", async () => {
  const { sites } = sitesWhere(() => false);
  const has = async (layers, version) =>
    (await sites.sitesOf({ layers }, version)).some((site) => site.version === version);
  await sites.sitesOf({ layers: [homeOf("owner")] });
  expect(await has([TEAM, homeOf("owner")], "users/owner")).toBe(true);
  await sites.sitesOf({ layers: [TEAM, homeOf("owner")] });
  expect(await has([TEAM, homeOf("member")], "users/owner")).toBe(false);
  expect(await has([homeOf("owner")], "groups/team users/owner")).toBe(false);
});

test("while no overlay can be made at all, a person keeps their last good one", async () => {
  let isBroken = false;
  const { sites } = sitesWhere(() => isBroken);
  const person = { layers: [homeOf("owner")] };
  await sites.sitesOf(person);
  isBroken = true;
  sites.noteChange("users/owner");
  expect((await sites.sitesOf(person))[0].version).toBe("users/owner");
});

test("a layer that is forgotten is no longer watched, and its next owner gets none of its versions", async () => {
  const watch = vi.spyOn(fs, "watch");
  let isReplaced = false;
  const { sites } = sitesWhere(() => isReplaced);
  const person = { layers: [homeOf("owner")] };
  await sites.sitesOf(person);
  const closed = watch.mock.results.map(({ value }) => once(value, "close"));
  expect(closed).not.toEqual([]);

  sites.forget("users/owner");
  await Promise.all(closed);
  isReplaced = true;
  expect((await sites.sitesOf(person, "users/owner")).map(({ version }) => version)).not.toContain("users/owner");
});
