import fs from "node:fs";
import { posix } from "node:path";
import * as fc from "fast-check";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { createFolder } from "../../e2e/support/folders.js";
import { fuzz, soupOf } from "../fuzz.test.helper.js";
import { openHome } from "../home/home.ts";
import { namesOf, pathOf } from "../home/paths.ts";
import { decodeMessage, encodeMessage } from "../home/protocol.ts";
import { DiskVolume } from "./files/disk-volume.ts";
import { answerFiles } from "./files/service.ts";
import { answerLookup } from "./lookup.ts";
import { toResponse } from "./refusal.ts";

const junk = fc.jsonValue({ maxDepth: 1 });
const mostly = (sound) => fc.oneof({ arbitrary: sound, weight: 12 }, junk);
const homePath = soupOf(["/a", "/a", "/b", "/", "/.", "/..", "%2e", "\\", "\0", "é", "x".repeat(200)], 4).map(
  (rest) => `~${rest}`,
);
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

async function callFiles(home, body) {
  const headers = { "content-type": "application/octet-stream" };
  const response = await answerFiles(new Request("http://app/", { method: "POST", headers, body }), async () => home);
  return { status: response.status, ...decodeMessage(await bytesOf(response)) };
}

test("a path in the home is refused, or names the place that Node would", async () => {
  const property = fc.property(homePath, (path) => {
    let names;
    try {
      names = namesOf(path);
    } catch (error) {
      return void expect(error.code).toBe("invalid");
    }
    expect(pathOf(names)).toBe(posix.normalize(path).replace(/\/$/, ""));
    expect(path.split("/")).not.toContain("..");
  });
  await fuzz(500, property);
});

test("a message comes back as it was sent, and no part of one passes for the whole", async () => {
  const files = fc.array(fc.record({ path: fc.string({ unit: "binary" }), bytes: fc.uint8Array() }));
  const property = fc.property(files, fc.nat(), async (sent, cut) => {
    const whole = await bytesOf(encodeMessage({ sent }));
    expect(decodeMessage(whole)).toEqual({ sent });
    expect(() => decodeMessage(whole.subarray(0, cut % whole.length))).toThrow();
  });
  await fuzz(100, property);
});

test("any body for /api/files gets a result or a named refusal, and touches nothing outside the home", async () => {
  const folder = createFolder({ "home/a/b": "kept", "drafts/.keep": "" });
  const home = openHome(new DiskVolume(`${folder}/home`, `${folder}/drafts`));
  const path = mostly(homePath);
  const type = mostly(fc.constantFrom("replace", "append", "prepend", "folder", "delete", "copy", "move"));
  const operation = fc.record({ type, path, toPath: path, bytes: fc.uint8Array(), ifPresent: mostly(fc.boolean()) });
  const call = fc.record({
    call: mostly(fc.constantFrom("read", "info", "list", "change", "change")),
    path,
    paths: mostly(fc.array(path, { maxLength: 2 })),
    operations: mostly(fc.array(operation, { maxLength: 3 })),
  });
  const property = fc.property(
    fc.oneof({ arbitrary: call.map(encodeMessage), weight: 9 }, fc.uint8Array()),
    async (body) => {
      const { status, result, error } = await callFiles(home, body);
      if (result === undefined) expect(["invalid", "not-found", "exists"], error.message).toContain(error.code);
      expect(status).toBe(error?.code === "invalid" ? 400 : 200);
    },
  );
  await fuzz(300, property);
  expect(fs.readdirSync(folder).sort()).toEqual(["drafts", "home"]);
});

test("a body of millions of values is refused before it is parsed", async () => {
  const { status, error } = await callFiles(undefined, `{"call":"change","operations":[${"{},".repeat(3e6)}{}]}\n`);
  expect([status, error.message]).toEqual([400, expect.stringContaining("more than 500000 values")]);
  const commas = { path: '\\",'.repeat(600_000) };
  expect(decodeMessage(await bytesOf(encodeMessage(commas)))).toEqual(commas);
});

test("any body for /api/extensions_load is refused with 400, or gets the files that its patterns name", async () => {
  const names = ["k/a", "k/ab", "k/a/b", "j/b", "html/a/b.html"];
  const pathFor = (name) => `/mod/x/y/ext/${name}`;
  const byFolder = new Map();
  for (const name of names) {
    const folder = name.replace(/\/[^/]*$/, "");
    byFolder.set(folder, [...(byFolder.get(folder) ?? []), pathFor(name)]);
  }
  const site = { version: "v", files: new Map(), extensions: new Map([[2, byFolder]]) };
  const workspace = { host: { sitesOf: () => [site] } };
  const app = new Hono().onError(toResponse).post("/", (context) => answerLookup({ context, workspace }));

  const pattern = fc.array(soupOf("kab*", 2), { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
  const property = fc.property(mostly(fc.array(mostly(pattern), { maxLength: 4 })), async (patterns) => {
    const response = await app.request("/", { method: "POST", body: JSON.stringify({ requests: [{ patterns }] }) });
    const isSound = Array.isArray(patterns) && patterns.every((each) => typeof each === "string");
    expect(response.status).toBe(isSound ? 200 : 400);
    if (!isSound) return;
    const toExpression = (each) => new RegExp(`^${each.replace(/[^\w*]/g, "\\$&").replaceAll("*", "[^/]*")}$`);
    const expected = names.filter((name) => patterns.some((each) => toExpression(each).test(name)));
    expect((await response.json()).results[0].extensions.sort()).toEqual(expected.map(pathFor).sort());
  });
  await fuzz(400, property);
});

test("a lookup that asks for the same files without end is refused", async () => {
  const paths = Array.from({ length: 200 }, (_, index) => `/mod/x/y/ext/k/${index}`);
  const site = { version: "v", files: new Map(), extensions: new Map([[2, new Map([["k", paths]])]]) };
  const context = { req: { json: async () => ({ requests: Array(20_000).fill({ patterns: ["k/*"] }) }) } };
  await expect(answerLookup({ context, workspace: { host: { sitesOf: () => [site] } } })).rejects.toThrow(
    /at most 200000/,
  );
});
