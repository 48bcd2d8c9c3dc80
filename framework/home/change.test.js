import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { createFolder, listFiles } from "../../e2e/support/folders.js";
import { DiskVolume } from "../server/files/disk-volume.ts";
import { openHome } from "./home.ts";

afterEach(() => vi.restoreAllMocks());

/** Writes two files, while the disk has no room for one kind of call in the second one's folder. */
async function writeWithout(call) {
  const folder = createFolder({ "first.txt": "old" });
  const home = openHome(new DiskVolume(folder, createFolder()));
  const real = fs[call];
  vi.spyOn(fs, call).mockImplementation((...args) => {
    if (!args.some((each) => String(each).includes("/crowded"))) return real(...args);
    throw Object.assign(new Error("No space"), { code: "ENOSPC", syscall: call });
  });
  const bytes = new TextEncoder().encode("new");
  const operations = ["~/first.txt", "~/crowded/second.txt"].map((path) => ({ type: "replace", path, bytes }));
  const { code } = await home.change({ operations }).catch((error) => error);
  return [code, listFiles(folder), fs.readFileSync(`${folder}/first.txt`, "utf8")];
}

test("a call that finds no room for a folder changes no file", async () => {
  expect(await writeWithout("mkdirSync")).toEqual(["no-space", ["first.txt"], "old"]);
});

test("a call that fails after its first file does not claim that nothing has changed", async () => {
  expect(await writeWithout("renameSync")).toEqual(["unconfirmed", ["first.txt"], "new"]);
});
