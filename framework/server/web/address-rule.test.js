import { expect, test } from "vitest";
import { webSection } from "../../compiler/web-config.ts";
import { mayConnect } from "./address-rule.ts";

const may = (address, allow = [], more = {}) => mayConnect({ host: "site.test", address, port: 80, ...more }, allow);
const words = (text) => text.trim().split(/\s+/);

test("public addresses pass, also just beside the ranges that do not", () => {
  const addresses = words(`
    1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255 169.255.0.0
    172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0 223.255.255.255 2600::1 ::ffff:11.0.0.1 64:ff9b::b00:1`);
  expect(addresses.filter((address) => !may(address))).toEqual([]);
});

test("every other range is refused, in each of its IPv6 forms too", () => {
  const addresses = words(`
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.255.254 169.254.0.1 172.16.0.1 172.31.255.255 192.0.0.1
    192.0.2.1 192.168.0.1 198.18.0.1 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fe80::1%eth0 fec0::1 fc00::1 fd12::1 ff02::1 100::1 2001:db8::1 3fff::1 4000::1
    ::ffff:127.0.0.1 ::ffff:7f00:1 ::ffff:10.0.0.1 ::127.0.0.1 ::7f00:1 ::11.0.0.1 ::ffff:0:a00:1
    64:ff9b::7f00:1 64:ff9b::10.0.0.1 64:ff9b:1::b00:1 2002:7f00:1:: 2001:0:a00:1::1 nonsense`);
  expect(addresses.filter((address) => may(address))).toEqual([]);
});

test.each([
  ["10.0.0.1", "10.0.0.1", "10.0.0.2"],
  ["10.0.0.1", "::ffff:10.0.0.1", "::a00:1"],
  ["10.1.0.0/16", "10.1.255.255", "10.2.0.0"],
  ["::1", "::1", "127.0.0.1"],
  ["[::1]:80", "::1", "::2"],
  ["fd00::/8", "fd12::1", "fc00::1"],
])("the entry %s allows %s, and not %s", (entry, inside, outside) => {
  expect([may(inside, [entry]), may(outside, [entry])]).toEqual([true, false]);
});

test.each(["10.0.0.1:80", "http://10.0.0.1", "Site.Test:80", "http://site.test/"])(
  "the entry %s allows one port",
  (entry) => {
    expect([may("10.0.0.1", [entry]), may("10.0.0.1", [entry], { port: 81 })]).toEqual([true, false]);
  },
);

test("a name allows what it leads to, and no other name that leads there", () => {
  const allows = (host) => may("10.0.0.1", ["wiki.lan"], { host });
  expect(["wiki.lan", "a.wiki.lan", "wiki.lan.test", "10.0.0.1"].filter(allows)).toEqual(["wiki.lan"]);
});

test.each([
  "*",
  "*.lan",
  "10.0.0.0/33",
  "wiki.lan/8",
  "wiki.lan/docs",
  "http://wiki.lan/docs",
  "a:b",
  "a@wiki.lan",
  "a b",
])("the config refuses the entry %s", (entry) => {
  expect(webSection.safeParse({ allow: [entry] }).error.issues[0].message).toContain("must be a host");
});
