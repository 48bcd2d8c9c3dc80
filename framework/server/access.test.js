import { Hono } from "hono";
import { expect, test } from "vitest";
import { admit } from "./access.ts";

test.each([undefined, "misspelt", "admin"])(
  "without accounts, a route whose access is %s is closed",
  async (access) => {
    const workspaces = { host: { site: () => ({ settings: { accounts: false } }) } };
    const app = new Hono().get("/", (context) => admit({ access }, {}, context, workspaces));
    expect((await app.request("/")).status).toBe(403);
  },
);
