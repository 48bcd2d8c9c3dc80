import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz } from "../fuzz.test.helper.js";
import { isPrivate, resolvePath, toAddress, toPath } from "./paths.ts";
import { matchesPattern } from "./patterns.ts";

test("any file name survives the trip through a URL", async () => {
  const character = fc.constantFrom(..."aZ2 #%?&'\"\\é日😀");
  const property = fc.property(fc.string({ unit: character }), (name) => {
    const path = `/mod/a/b/${name}.html`;
    expect(toPath(new URL(toAddress(path), "http://host").pathname)).toBe(path);
  });
  await fuzz(300, property);
});

test("a reference resolves as in a browser", async () => {
  const segments = fc.array(fc.constantFrom("a", "b", ".", ".."), { maxLength: 7 });
  const property = fc.property(fc.constantFrom("", "/"), segments, (start, parts) => {
    const reference = start + [...parts, "x.js"].join("/");
    expect(resolvePath(reference, "/mod/a/b/v.html")).toBe(new URL(reference, "http://host/mod/a/b/v.html").pathname);
  });
  await fuzz(300, property);
});

test("dotfiles, tests and the config are private", () => {
  const hidden = [".env", "a/.git/config", "a.test.js", "a/b.SPEC.ts", "seamwork.yaml", "vite.config.mts"];
  const open = ["a.js", "latest.js", "test.js", "a.test.d/x.js", "mod/a/b/seamwork.yaml"];
  expect([...hidden, ...open].filter(isPrivate)).toEqual(hidden);
});

test("in a pattern, * is any text within one name and all else is literal", async () => {
  const text = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 6 });
  const property = fc.property(text("ab/"), text("ab/*"), (name, pattern) => {
    const expression = new RegExp(`^${pattern.replaceAll("*", "[^/]*")}$`);
    expect(matchesPattern(`/mod/a/b/ext/k/${name}`, `k/${pattern}`)).toBe(expression.test(name));
  });
  await fuzz(2000, property);
});
