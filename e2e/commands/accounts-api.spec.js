import { once } from "node:events";
import http from "node:http";
import { as, clientWith, cookieOf, manage, startWithAccounts, writeHome } from "../support/accounts.js";
import { expect, test } from "../support/test.js";

let app;
/** A model that begins each answer and never ends it. */
let model;
test.beforeAll(async () => {
  model = http.createServer((_, response) => {
    response.writeHead(200, { "content-type": "text/event-stream" }).write(": thinking\n\n");
    model.emit("asked", response);
  });
  await once(model.listen(0, "127.0.0.1"), "listening");
  app = await startWithAccounts({
    config: "services: [files, model, mcp, a2a]",
    files: { "mod/acme/a/ext/agents/guide.md": '---\nname = "guide"\ndescription = "Guides"\n---\nBe kind.' },
    env: { SEAMWORK_MODEL_URL: `http://127.0.0.1:${model.address().port}/v1`, SEAMWORK_MODEL: "mock" },
    users: {
      admin: { isAdmin: true },
      owner: { managedGroups: ["team"] },
      member: { groups: ["team"] },
      revoked: {},
      changed: {},
      removed: {},
    },
  });
});
test.afterAll(() => {
  app.stop();
  model.closeAllConnections();
  model.close();
});

/** A change, with the password that all these users begin with. */
async function change(client, method, address, body) {
  const response = await client(address, { method, json: { password: app.users.admin.password, ...body } });
  return { status: response.status, ...(await response.json()) };
}

/** Opens a stream, and gives a function that says whether it has ended. */
async function follow(request) {
  const response = await request;
  expect(response.status).toBe(200);
  let hasEnded = false;
  response
    .text()
    .catch(() => {})
    .then(() => {
      hasEnded = true;
    });
  return () => hasEnded;
}

/** A stream from the model, one of MCP, and an A2A task that outlasts its request. Gives whether each has ended. */
async function setToWork(client) {
  const untilAsked = async (request) => {
    const [[upstream]] = await Promise.all([once(model, "asked"), request]);
    return () => upstream.destroyed;
  };
  const rpc = (method, params) => ({ json: { jsonrpc: "2.0", id: 1, method, params } });
  const chat = client("api/model/chat/completions", { json: { messages: [] } });
  const checks = [await untilAsked(chat), await follow(chat)];

  const message = { kind: "message", messageId: "1", role: "user", parts: [{ kind: "text", text: "Hello" }] };
  checks.push(
    await untilAsked(client("agents/guide/a2a", rpc("message/send", { message, configuration: { blocking: false } }))),
  );

  const headers = { accept: "application/json, text/event-stream" };
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const session = (await client("mcp", { ...rpc("initialize", hello), headers })).headers.get("mcp-session-id");
  checks.push(await follow(client("mcp", { headers: { ...headers, "mcp-session-id": session } })));
  return () => checks.map((hasEnded) => hasEnded());
}

test("a revoked token, a new password and a removed user end that person's streams and tasks, and nobody else's", async () => {
  const bystander = await setToWork(as(app, "member"));
  const withCookie = clientWith(app, { cookie: await cookieOf(app, "changed") });
  const cases = [
    [as(app, "revoked"), ["user", "revoke", "revoked", app.users.revoked.token]],
    [withCookie, ["user", "passwd", "changed", "--password-stdin"]],
    [as(app, "removed"), ["user", "remove", "removed"]],
  ];
  for (const [client, args] of cases) {
    const ended = await setToWork(client);
    expect(ended()).toEqual([false, false, false, false]);
    expect((await manage(app, args, "another password")).status).toBe(0);
    await expect.poll(ended).toEqual([true, true, true, true]);
    expect((await client("api/me")).status).toBe(401);
  }
  expect((await as(app, "changed")("api/me")).status).toBe(401);
  expect(bystander()).toEqual([false, false, false, false]);
});

test("an admin adds a user, who changes their password and stays logged in, and makes a token", async () => {
  const admin = as(app, "admin");
  const details = { username: "New", newPassword: app.users.admin.password, fullName: "A new user", groups: ["team"] };
  expect(await change(admin, "POST", "api/users", { ...details, password: "wrong" })).toMatchObject({
    status: 403,
    error: { field: "password" },
  });
  expect((await change(admin, "POST", "api/users", { ...details, isAdmn: true })).error.message).toContain(
    'Did you mean "isAdmin"?',
  );
  expect(await change(admin, "POST", "api/users", details)).toMatchObject({
    status: 201,
    username: "new",
    groups: ["team"],
  });

  const before = clientWith(app, { cookie: await cookieOf(app, "new", details.newPassword) });
  const changed = await before("api/password", { json: { password: details.newPassword, newPassword: "their own" } });
  const after = clientWith(app, { cookie: changed.headers.get("set-cookie").split(";")[0] });
  expect((await before("api/me")).status).toBe(401);

  const { id, token } = await change(after, "POST", "api/users/new/tokens", { password: "their own", label: "Laptop" });
  const program = clientWith(app, { authorization: `Bearer ${token}` });
  expect(await (await program("api/users/new/tokens")).json()).toEqual({
    tokens: [{ id, label: "Laptop", createdAt: expect.any(String) }],
  });
  expect(await change(program, "DELETE", `api/users/new/tokens/${id}`, { password: "their own" })).toEqual({
    status: 200,
  });
  expect((await program("api/me")).status).toBe(401);

  expect((await change(admin, "PUT", "api/users/admin", { isAdmin: false })).status).toBe(409);
  expect((await change(admin, "DELETE", "api/users/new")).status).toBe(200);
  expect((await after("api/me")).status).toBe(401);
});

test("an admin sees which of a person's modules is broken, and switches it off", async () => {
  const [admin, owner] = [as(app, "admin"), as(app, "owner")];
  await writeHome(owner, { "mod/me/bad/index.js": "export {", "mod/me/good/note.txt": "Note" });
  expect((await (await admin("api/users/owner/modules")).json()).modules).toEqual([
    { name: "me/bad", isOn: true, isBroken: true },
    { name: "me/good", isOn: true, isBroken: false },
  ]);
  expect((await owner("mod/me/bad/index.js")).status).toBe(200);
  expect((await change(admin, "PUT", "api/users/owner/modules/me/bad", { isOn: false })).status).toBe(200);
  expect((await owner("mod/me/bad/index.js")).status).toBe(404);
  expect((await owner("mod/me/good/note.txt")).status).toBe(200);
});

test("a manager writes a group's files, which its members get as a layer, and cannot run where they are read", async () => {
  const [admin, owner, member] = [as(app, "admin"), as(app, "owner"), as(app, "member")];
  const name = "mod/team/a/50%25 %23é.js";
  const file = `api/groups/team/files/${name}`;
  const write = async (address, headers) =>
    (await owner(address, { method: "PUT", body: "export {};", headers })).status;
  expect(await write(file, { "if-match": "*" })).toBe(412);
  expect(await write(file, { "if-none-match": "*" })).toBe(200);
  expect(await write(file, { "if-match": "*" })).toBe(200);
  expect(await write(file, { "if-match": '"earlier"' })).toBe(412);
  expect(await write("api/groups/team/files/..%2F..%2Fusers%2Flocal%2Fx")).toBe(400);

  const { headers } = await member(file);
  expect(Object.fromEntries(headers)).toMatchObject({
    "content-security-policy": "sandbox",
    "content-type": "text/plain; charset=utf-8",
  });
  expect(await write(file, { "if-match": headers.get("etag") })).toBe(200);
  expect(await (await member("api/groups/team/files/mod/team/a")).json()).toEqual({ paths: ["mod/team/a/50% #é.js"] });
  expect([(await member(name)).status, (await admin(name)).status]).toEqual([200, 404]);

  await change(admin, "DELETE", "api/groups/team/members/member");
  expect([(await member(name)).status, (await member(file)).status]).toEqual([404, 403]);

  expect((await change(admin, "DELETE", "api/groups/team")).keptIn).toMatch(/^removed\/groups\/team-/);
  await change(admin, "POST", "api/groups", { name: "team" });
  await change(admin, "PUT", "api/groups/team/members/owner");
  expect([(await owner(name)).status, (await owner(file)).status]).toEqual([404, 404]);
});
