// Every route of the server, as each kind of caller. A new route needs a row here.
import { ROUTES } from "../../dist/server/routes.js";
import { as, clientWith, filesCall, startWithAccounts, USERS, writeHome } from "../support/accounts.js";
import { startModel } from "../support/model.js";
import { skill } from "../support/skills.js";
import { expect, test } from "../support/test.js";

/** The owner manages the group `team`, and the member is in it. */
const CALLERS = ["nobody", "owner", "other", "member", "admin"];
/** It lies in the owner's home, and must reach nobody else. */
const SECRET = "for-the-owner-alone";
/** Let in, and asked for their password, which no row sends. */
const ASKED = "asked";

const only = (names, outcome) =>
  CALLERS.map((name) => (names.includes(name) ? outcome : name === "nobody" ? 401 : 403));
const anyone = (outcome) => CALLERS.map(() => outcome);
const people = (outcome) => only(CALLERS.slice(1), outcome);
const admins = (outcome) => only(["admin"], outcome);
const ownerAndAdmins = (outcome) => only(["owner", "admin"], outcome);
const members = (outcome) => only(["owner", "member", "admin"], outcome);
/** For the others it is not there, even for an admin. */
const ownerAlone = (outcome, missing = 404) => [401, outcome, missing, missing, missing];

const MCP = { accept: "application/json, text/event-stream" };
const rpc = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });
const LOGIN = new URLSearchParams({ username: "other", password: "the other password" });

/** By route: the address to call, what each of `CALLERS` gets, and the rest of the request. */
const ROWS = {
  "GET /login": ["login", anyone(200)],
  "POST /login": ["login", anyone(303), { headers: { "sec-fetch-site": "same-origin" }, body: LOGIN }],
  "POST /api/login": ["api/login", anyone(400), { json: {} }],
  "POST /api/logout": ["api/logout", people(400)],
  "GET /api/me": ["api/me", people(200)],
  "POST /api/password": ["api/password", people(ASKED), { json: { newPassword: "a new password" } }],

  "GET /api/users": ["api/users", admins(200)],
  "POST /api/users": ["api/users", admins(ASKED), { json: { username: "new", newPassword: "a new password" } }],
  "PUT /api/users/:user": ["api/users/owner", admins(ASKED), { json: { isAdmin: true } }],
  "DELETE /api/users/:user": ["api/users/owner", admins(ASKED)],
  "PUT /api/users/:user/password": [
    "api/users/owner/password",
    ownerAndAdmins(ASKED),
    { json: { newPassword: "new" } },
  ],
  "GET /api/users/:user/tokens": ["api/users/owner/tokens", ownerAndAdmins(200)],
  "POST /api/users/:user/tokens": ["api/users/owner/tokens", ownerAndAdmins(ASKED)],
  "DELETE /api/users/:user/tokens/:token": ["api/users/owner/tokens/any", ownerAndAdmins(ASKED)],
  "GET /api/users/:user/modules": ["api/users/owner/modules", ownerAndAdmins(200)],
  "PUT /api/users/:user/modules/:author/:repo": [
    "api/users/owner/modules/me/own",
    ownerAndAdmins(ASKED),
    { json: { isOn: false } },
  ],

  "GET /api/groups": ["api/groups", admins(200)],
  "POST /api/groups": ["api/groups", admins(ASKED), { json: { name: "new" } }],
  "GET /api/groups/:group": ["api/groups/team", members(200)],
  "DELETE /api/groups/:group": ["api/groups/team", admins(ASKED)],
  "PUT /api/groups/:group/members/:user": ["api/groups/team/members/other", admins(ASKED)],
  "DELETE /api/groups/:group/members/:user": ["api/groups/team/members/member", admins(ASKED)],
  "GET /api/groups/:group/modules": ["api/groups/team/modules", members(200)],
  "PUT /api/groups/:group/modules/:author/:repo": [
    "api/groups/team/modules/a/b",
    ownerAndAdmins(ASKED),
    { json: { isOn: false } },
  ],
  "GET /api/groups/:group/files/*": ["api/groups/team/files/", members(200)],
  "PUT /api/groups/:group/files/*": ["api/groups/team/files/note.md", ownerAndAdmins(200), { body: "Note" }],
  "DELETE /api/groups/:group/files/*": ["api/groups/team/files/missing.md", ownerAndAdmins(404)],

  "GET /admin": ["admin", admins(200)],
  "GET /admin/": ["admin/", admins(200)],

  "GET /mcp": ["mcp", people(405), { headers: MCP }],
  "POST /mcp": ["mcp", people(200), { headers: MCP, json: rpc("tools/list"), showsSecret: true }],
  "DELETE /mcp": ["mcp", people(405), { headers: MCP }],
  "GET /api/model": ["api/model", people(200)],
  "POST /api/model/chat/completions": [
    "api/model/chat/completions",
    people(200),
    { json: { messages: [{ role: "user", content: "Hello" }] } },
  ],

  "GET /agents/:agent/.well-known/agent-card.json": [
    "agents/own/.well-known/agent-card.json",
    ownerAlone(200),
    { showsSecret: true },
  ],
  "GET /agents/:agent/.well-known/agent.json": [
    "agents/own/.well-known/agent.json",
    ownerAlone(200),
    { showsSecret: true },
  ],
  "POST /agents/:agent/a2a": ["agents/own/a2a", ownerAlone(200), { json: rpc("tasks/get", { id: "none" }) }],
  "POST /api/agents/:agent/tools": ["api/agents/own/tools", ownerAlone(200), { json: {} }],
  "POST /api/agents/:agent/tools/:tool": ["api/agents/own/tools/none", ownerAlone(403), { json: {} }],

  "GET /v1/openapi.json": ["v1/openapi.json", people(200)],
  "GET /v1/skills": ["v1/skills", people(200), { showsSecret: true }],
  "POST /v1/skills": ["v1/skills", people(201), { json: { name: "new", content: "Body." } }],
  "POST /v1/skills/:id{.+?(?=/scripts/.+/run$)}/scripts/:script{.+(?=/run$)}/run": [
    "v1/skills/own/scripts/say/run",
    ownerAlone(200),
    { json: {}, showsSecret: true },
  ],
  "POST /v1/skills/:id{.+}/copy": [
    "v1/skills/own/copy",
    ownerAlone(201),
    { json: { name: "copy" }, showsSecret: true },
  ],
  "POST /v1/skills/:address{.+/.+}": ["v1/skills/own/nothing", people(404), { json: {} }],
  "GET /v1/skills/:id{.+}": ["v1/skills/own", ownerAlone(200), { showsSecret: true }],
  "PUT /v1/skills/:id{.+}": ["v1/skills/own", ownerAlone(200), { json: { tags: ["a"] }, showsSecret: true }],
  "DELETE /v1/skills/:id{.+}": ["v1/skills/own", ownerAlone(204)],

  "POST /api/files": [
    "api/files",
    people(200),
    { ...filesCall({ call: "read", paths: ["~/diary.md"] }), showsSecret: true },
  ],
  "POST /api/extensions_load": [
    "api/extensions_load",
    people(200),
    { json: { patterns: ["html/own/*.html"] }, showsSecret: true },
  ],
  "GET /*": ["mod/me/own/note.txt", ownerAlone(200), { showsSecret: true }],
};

async function outcomeOf(response) {
  const text = await response.text();
  const isAsked = response.status === 403 && JSON.parse(text).error.field === "password";
  return { outcome: isAsked ? ASKED : response.status, text };
}

test("every route has a row", () => {
  expect(ROUTES.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(Object.keys(ROWS).sort());
});

test("each route lets in whom its row says, gives the owner's files to nobody else, and is kept by no shared cache", async () => {
  const model = await startModel();
  const app = await startWithAccounts({
    config: "services: [files, model, mcp, skills_api, a2a]",
    users: { ...USERS, other: { password: LOGIN.get("password") } },
    env: { SEAMWORK_MODEL_URL: model.url, SEAMWORK_MODEL: "mock" },
  });
  await writeHome(as(app, "owner"), {
    "diary.md": SECRET,
    "mod/me/own/note.txt": SECRET,
    [`mod/me/own/ext/html/own/${SECRET}.html`]: "<p></p>",
    "mod/me/own/ext/skills/own/SKILL.md": skill(`description: ${SECRET}`),
    "mod/me/own/ext/skills/own/scripts/say.sh": `echo "${SECRET}"`,
    "mod/me/own/ext/agents/own.md": `---\nname = "own"\ndescription = "${SECRET}"\n---\nHelp.`,
  });

  for (const { method, path } of ROUTES) {
    const route = `${method} ${path}`;
    const [address, expected, { showsSecret, ...init } = {}] = ROWS[route];
    const outcomes = [];
    for (const caller of CALLERS) {
      const response = await (caller === "nobody" ? clientWith(app) : as(app, caller))(address, { ...init, method });
      const { outcome, text } = await outcomeOf(response);
      outcomes.push(outcome);
      expect.soft(response.headers.get("cache-control"), `${route} as ${caller}`).toMatch(/private|no-store/);
      if (caller !== "owner") expect.soft(text, `${route} as ${caller}`).not.toContain(SECRET);
      else if (showsSecret) expect.soft(text, route).toContain(SECRET);
    }
    expect.soft(outcomes, route).toEqual(expected);
  }

  // Nor does a stranger learn which addresses there are.
  for (const address of ["missing", "api/me", "api/login"])
    expect((await clientWith(app)(address, { method: "DELETE" })).status).toBe(401);
  app.stop();
  await model.stop();
});
