import { expect, test } from "vitest";
import { findRefusal } from "./guard.ts";

const LOCAL = { bound: "127.0.0.1", hosts: ["App.example"] };
const NETWORK = { bound: "0.0.0.0", hosts: [] };

test.each([
  ["localhost:80", undefined, LOCAL],
  ["[::1]:4173", "http://[::1]:4173", LOCAL],
  ["app.example", "https://app.example", LOCAL],
  ["127.0.0.1:4173", "https://app.example", LOCAL],
  ["192.0.2.1:4173", "http://192.0.2.1:4173", NETWORK],
])("host %s with origin %s is let in", (host, origin, policy) => {
  expect(findRefusal(host, origin, policy)).toBeUndefined();
});

test.each([
  [undefined, undefined, LOCAL],
  ["other.example", undefined, NETWORK],
  ["127.0.0.1.other.example", undefined, LOCAL],
  ["other.example@localhost", undefined, LOCAL],
  ["192.0.2.1", undefined, LOCAL],
  ["localhost:4173", "http://localhost:3000", LOCAL],
  ["localhost:4173", "null", LOCAL],
])("host %s with origin %s is refused", (host, origin, policy) => {
  expect(findRefusal(host, origin, policy)).toMatch(/not allowed/);
});
