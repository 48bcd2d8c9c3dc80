// What an agent keeps open on the server between calls: shells and browser sessions.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { expect, test } from "@playwright/test";
import { as, manage, startWithAccounts } from "../support/accounts.js";
import { calls, startModel } from "../support/model.js";
import { countProcesses, waitsAs } from "../support/sandbox.js";
import { startSite } from "../support/web.js";

const ORIGIN = "https://app.test";
const AGENT = "---\ntools: {builtin: [start_shell, execute_shell, browsr_browser, browser_step]}\n---\n";

let app, model, site;
test.beforeAll(async () => {
  model = await startModel();
  site = await startSite({
    "/": '<form action="/thanks"><button>Order</button></form>',
    "/thanks": '<h1>Thanks</h1><script>fetch("/held")</script>',
    "/held": (_, response) => site.server.emit("held", response),
  });
  app = await startWithAccounts({
    config: `services: [a2a, skills_api]\norigin: ${ORIGIN}\nweb: {allow: ["${site.host}"]}`,
    files: { "mod/acme/a/ext/agents/worker.md": AGENT },
    env: { SEAMWORK_MODEL_URL: model.url, SEAMWORK_MODEL: "server-model" },
  });
});
test.afterAll(async () => {
  for (const each of [app, site, model]) await each?.stop();
});

/** Has the agent make these calls for a user, and gives their results. */
async function work(user, ...replies) {
  model.willSay(replies);
  const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text: "Work" }] };
  await as(app, user)("agents/worker/a2a", {
    json: { jsonrpc: "2.0", id: 1, method: "SendMessage", params: { message } },
  });
  return model.requests.at(-1).messages.flatMap(({ role, content }) => (role === "tool" ? content : []));
}

test("behind a proxy, the card names the endpoint at the app's origin", async () => {
  const card = await (await as(app, "owner")("agents/worker/.well-known/agent.json")).json();
  const urls = [card, ...card.supportedInterfaces].map(({ url }) => url);
  expect(urls).toEqual(Array(3).fill(`${ORIGIN}/agents/worker/a2a`));
});

test("an agent's shell and browser are out of another person's reach, and end when their user is removed", async () => {
  const name = randomUUID();
  const holding = once(site.server, "held");
  const [shell, , form, thanks] = await work(
    "member",
    calls("start_shell", {}),
    calls("execute_shell", { command: `${waitsAs(name)} &` }),
    calls("browsr_browser", { url: site.url, session_id: "" }),
    calls("browser_step", { action: "click", ref: 1 }),
  );
  expect([form, thanks]).toEqual([
    expect.stringMatching(/^Session: 1\n.*\[button 1\] Order/s),
    expect.stringContaining("Thanks"),
  ]);
  const [held] = await holding;

  const refusals = await work(
    "other",
    calls("execute_shell", { ...JSON.parse(shell), command: "true" }),
    calls("execute_shell", { command: "true" }),
    calls("browser_step", { action: "read", session_id: 1 }),
  );
  expect(refusals).toEqual(
    [/There is no shell/, /No shell is open/, /There is no session 1/].map((text) => expect.stringMatching(text)),
  );
  expect([countProcesses(name), held.closed]).toEqual([1, false]);

  expect(await manage(app, ["user", "remove", "member"])).toMatchObject({ status: 0 });
  await expect.poll(() => [countProcesses(name), held.closed], { timeout: 20_000 }).toEqual([0, true]);
});
