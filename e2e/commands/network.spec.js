import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import https from "node:https";
import path from "node:path";
import { text } from "node:stream/consumers";
import { addUsers } from "seamwork/testing/playwright";
import { as, clientWith, USERS } from "../support/accounts.js";
import { example, startLines } from "../support/docs.js";
import { createFolder, page as pageWith, writeFiles } from "../support/folders.js";
import { freePort, startNginx } from "../support/nginx.js";
import { expect, test } from "../support/test.js";

/** It is only ever a header. Every connection is to this machine. */
const NAME = "app.example.com";

let app;
let nginx;
let origin;
let certificate;
test.use({ ignoreHTTPSErrors: true });

test.beforeAll(async () => {
  const port = await freePort();
  origin = `https://${NAME}:${port}`;
  const folder = createFolder({
    "index.html": pageWith("<h1>The app</h1>"),
    "seamwork.yaml": `${example("network.md#on-a-network", { [`https://${NAME}`]: origin })}services: [files, mcp, a2a]`,
    "mod/acme/a/ext/agents/guide.md": '---\nname = "guide"\ndescription = "Guides"\n---\nBe kind.',
  });
  const data = createFolder();
  const users = await addUsers(data, USERS);
  const lines = example("network.md#nginx/2", {
    "/var/lib/seamwork": data,
    "--admin": '--admin --password-stdin <<< "thread and needle"',
    "seamwork serve": "seamwork serve --host 0.0.0.0",
  });
  const running = await startLines(lines, folder);
  app = { ...running, url: running.url.replace("0.0.0.0", "127.0.0.1"), folder, users };

  const keys = createFolder();
  const request = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=${NAME}`;
  execFileSync("openssl", `${request} -keyout privkey.pem -out fullchain.pem`.split(" "), { cwd: keys, stdio: "pipe" });
  certificate = fs.readFileSync(path.join(keys, "fullchain.pem"));
  const site = example("network.md#nginx", {
    "listen 443": `listen 127.0.0.1:${port}`,
    "/etc/ssl/app": keys,
    "http://127.0.0.1:4173": new URL(app.url).origin,
  });
  nginx = await startNginx(site, port);
});
test.afterAll(() => {
  nginx?.stop();
  app.stop();
});

/** Through nginx, and from one of this machine's loopback addresses. */
async function send(address, { json, headers, from } = {}) {
  const { port, host } = new URL(origin);
  const request = https.request(`https://127.0.0.1:${port}/${address}`, {
    method: json ? "POST" : "GET",
    headers: { host, "content-type": "application/json", ...headers },
    servername: NAME,
    ca: certificate,
    localAddress: from,
    agent: false,
  });
  const [response] = await once(request.end(JSON.stringify(json)), "response");
  return response;
}

test("behind nginx with TLS, a person logs in with a Secure cookie, and keeps a large file", async ({ page }) => {
  const goal = `${origin.replace(NAME, "127.0.0.1")}/#/there`;
  await page.goto(goal);
  await page.getByLabel("Username").fill("owner");
  await page.getByLabel("Password").fill(app.users.owner.password);
  await page.getByRole("button", { name: "Log in" }).click();
  await expect(page.getByRole("heading")).toHaveText("The app");
  expect(page.url()).toBe(goal);
  expect(await page.context().cookies()).toMatchObject([{ name: expect.stringMatching(/^__Host-/), secure: true }]);

  await page.waitForFunction(() => globalThis.space?.api);
  const size = await page.evaluate(async () => {
    await space.api.fileWrite("~/large.bin", new Uint8Array(5_000_000));
    return (await space.api.fileInfo("~/large.bin")).size;
  });
  expect(size).toBe(5_000_000);

  const [{ name, value }] = await page.context().cookies();
  const headers = { cookie: `${name}=${value}`, origin: origin.replace("https", "http") };
  expect((await send("api/logout", { json: {}, headers })).statusCode).toBe(403);
});

test("services answer a token, name the public origin, and stream", async () => {
  const headers = { authorization: `Bearer ${app.users.owner.token}`, accept: "application/json, text/event-stream" };
  const card = "agents/guide/.well-known/agent.json";
  expect((await send(card)).statusCode).toBe(401);
  const told = await send(card, { headers: { ...headers, "x-forwarded-host": "other.invalid" } });
  expect(JSON.parse(await text(told)).url).toBe(`${origin}/agents/guide/a2a`);

  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const opened = await send("mcp", { headers, json: { jsonrpc: "2.0", id: 1, method: "initialize", params } });
  const stream = await send("mcp", { headers: { ...headers, "mcp-session-id": opened.headers["mcp-session-id"] } });
  writeFiles(app.folder, { "mod/acme/a/ext/skills/new/SKILL.md": "---\ndescription: New\n---\nBody." });
  for await (const chunk of stream) if (String(chunk).includes("list_changed")) return;
  throw new Error("The stream ended with no word of the new skill.");
});

test("wrong passwords count against the client's own address, whatever it says that is", async () => {
  const logIn = async (from, password, headers) =>
    (await send("api/login", { from, headers, json: { username: "member", password } })).statusCode;
  const guesses = Array.from({ length: 14 }, (_, index) =>
    logIn("127.0.0.2", "a guess", { "x-forwarded-for": `192.0.2.${index}` }),
  );
  expect(await Promise.all(guesses)).toContain(429);
  expect(await logIn("127.0.0.3", app.users.member.password)).toBe(200);
});

test("a server whose config loses its accounts does not open up", async () => {
  writeFiles(app.folder, { "seamwork.yaml": "" });
  await expect.poll(app.output).toContain('has lost "accounts: true"');
  expect([(await clientWith(app)("")).status, (await as(app, "owner")("")).status]).toEqual([401, 200]);
});
