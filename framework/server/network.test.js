import { expect, test } from "vitest";
import { clientOf, isSecure } from "./network.ts";

const settings = { proxies: ["127.0.0.1", "10.0.0.0/8"] };
const from = (remoteAddress, headers) => ({ socket: { remoteAddress }, headers });

test.each([
  ["192.0.2.1", "192.0.2.9", "192.0.2.1"],
  ["127.0.0.1", undefined, "127.0.0.1"],
  ["::ffff:127.0.0.1", "192.0.2.9", "192.0.2.9"],
  ["127.0.0.1", "192.0.2.7, 192.0.2.9:4000, 10.1.1.1", "192.0.2.9"],
  ["127.0.0.1", "192.0.2.7, nonsense", "127.0.0.1"],
  ["127.0.0.1", "[2001:db8::1]:4000", "2001:db8::/64"],
])("a request from %s, forwarded for %s, is from %s", (address, forwarded, client) => {
  expect(clientOf(from(address, { "x-forwarded-for": forwarded }), settings)).toBe(client);
});

test("only a named proxy can say that a request came over TLS", () => {
  const headers = { "x-forwarded-proto": "https" };
  expect(isSecure(from("10.0.0.2", headers), settings)).toBe(true);
  expect(isSecure(from("192.0.2.1", headers), settings)).toBe(false);
});
