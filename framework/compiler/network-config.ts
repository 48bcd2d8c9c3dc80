// The keys of `seamwork.yaml` for an app that several people reach.
import { isIP } from "node:net";
import * as z from "zod";
import { listOf, text } from "./schemas.ts";

function isOrigin(value: string): boolean {
  const url = URL.parse(value);
  return url !== null && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`;
}

function isAddressOrRange(value: string): boolean {
  const [, address = "", bits = "0"] = /^([^/%]+)(?:\/(\d{1,3}))?$/.exec(value) ?? [];
  return isIP(address) > 0 && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
}

export const networkKeys = {
  accounts: z
    .boolean("must be true or false")
    .default(false)
    .describe("Whether people log in, and each get their own files and modules"),
  origin: text
    .refine(isOrigin, "must be a scheme and a host with no path, such as https://app.example.com")
    .nullish()
    .describe("Where people reach the app, such as https://app.example.com")
    .transform((value) => (value ? new URL(value).origin : undefined)),
  proxies: listOf(
    text.refine(isAddressOrRange, "must be an IP address or a range, such as 127.0.0.1 or 10.0.0.0/8"),
    "The addresses of the proxies whose X-Forwarded-For and X-Forwarded-Proto count",
  ),
};
