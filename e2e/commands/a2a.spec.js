import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { SendMessageRequest, TaskState } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { LegacyJsonRpcTransport } from "@a2a-js/sdk/compat/v0_3/client";
import { startApp } from "seamwork/testing/playwright";
import { as, startWithAccounts, writeHome } from "../support/accounts.js";
import { ALL_SKILLS, CARD_SKILL, SPECIFIC_SKILLS } from "../support/distri-agents.js";
import { page } from "../support/folders.js";
import { calls, fails, startModel } from "../support/model.js";
import { skill } from "../support/skills.js";
import { expect, test } from "../support/test.js";

const KEY = "sk-test-secret";
const EXT = "mod/acme/a/ext";
const FILES = {
  "index.html": page(),
  [`${EXT}/agents/all.md`]: ALL_SKILLS,
  [`${EXT}/agents/specific.md`]: SPECIFIC_SKILLS,
  [`${EXT}/agents/guide.md`]: `---\nname = "The Guide"\ndescription = "Guides"\navailable_skills = ["rules", "clock"]\n${CARD_SKILL}---\nBe kind.`,
  [`${EXT}/skills/rules/SKILL.md`]: skill("description: Rules\nmetadata: {placement: system}", "THE RULES"),
  [`${EXT}/skills/clock/SKILL.md`]: skill("metadata: {placement: transient, loaded: true}", "THE TIME"),
  [`${EXT}/skills/shout/SKILL.md`]: skill("description: Shouts"),
  [`${EXT}/skills/shout/scripts/shout.sh`]: "tr a-z A-Z < /tmp/skill_input.json",
};

let model;
let engine;
let app;
let env;
test.beforeAll(async () => {
  model = await startModel();
  engine = http.createServer((request, response) => {
    if (request.url.includes("forever")) return engine.emit("waiting", response);
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ results: [{ title: "Thread", url: "https://example.com/", content: "On thread" }] }));
  });
  await once(engine.listen(0, "127.0.0.1"), "listening");
  const config = `services: [a2a]\nweb: {searxng: "http://127.0.0.1:${engine.address().port}"}`;
  env = { SEAMWORK_MODEL_URL: model.url, SEAMWORK_MODEL: "server-model", SEAMWORK_MODEL_KEY: KEY };
  app = await startApp({ files: { ...FILES, "seamwork.yaml": config }, env });
});
test.afterAll(async () => {
  app.stop();
  engine.closeAllConnections();
  engine.close();
  await model.stop();
});

const clientOf = (id, { url } = app) => new ClientFactory().createFromUrl(`${url}agents/${id}/`);
const textOf = ({ parts }) => parts.map(({ content }) => content.value).join("");
const toolsSent = () => model.requests.at(-1).tools.map((tool) => tool.function);
const resultsSent = () => model.requests.at(-1).messages.flatMap((each) => (each.role === "tool" ? each.content : []));

function saying(text, more = {}, configuration = undefined) {
  const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }], ...more };
  return SendMessageRequest.fromJSON({ message, configuration });
}

async function post(body, headers = {}) {
  const init = { method: "POST", body, headers: { "content-type": "application/json", ...headers } };
  return (await fetch(`${app.url}agents/guide/a2a`, init)).json();
}

test("the card has the file's skills at both addresses, by the agent's id or its name", async () => {
  for (const path of ["guide/.well-known/agent.json", "The Guide/.well-known/agent-card.json"]) {
    const card = await (await fetch(`${app.url}agents/${path}`)).json();
    expect(card).toMatchObject({ name: "The Guide", description: "Guides", url: `${app.url}agents/guide/a2a` });
    expect(card.securitySchemes).toBeUndefined();
    expect(card.skills).toEqual([
      {
        id: "web_search",
        name: "Web Search",
        description: "Search the web for current information on any topic",
        tags: ["search", "research"],
        examples: ["Find the latest news about AI regulations"],
      },
    ]);
  }
  const unknown = await fetch(`${app.url}agents/guid/.well-known/agent.json`);
  expect([unknown.status, (await unknown.json()).error.message]).toEqual([404, expect.stringMatching(/mean "guide"/)]);
  expect((await fetch(`${app.url}agents/my_agent/.well-known/agent.json`)).status).toBe(409);
});

test("a context keeps its conversation and its loaded skills, and no other context or agent has them", async () => {
  const client = await clientOf("guide");
  model.willSay([calls("load_skill", { name: "rules" }), "First answer.", "Second answer."]);
  const first = await client.sendMessage(saying("First question"));
  expect([first.status.state, textOf(first.artifacts[0])]).toEqual([TaskState.TASK_STATE_COMPLETED, "First answer."]);

  const { contextId } = first;
  await client.sendMessage(saying("", { contextId, parts: [{ text: "Second" }, { data: { count: 2 } }] }));
  const { messages, model: name } = model.requests.at(-1);
  expect(name).toBe("server-model");
  expect(messages[0].content).toBe('Be kind.\n\n<skill name="rules">\nTHE RULES\n</skill>');
  expect(JSON.stringify(messages)).toMatch(/First question.*First answer.*Second.*count.*<transient>.*THE TIME/);

  await client.sendMessage(saying("Anew"));
  expect(JSON.stringify(model.requests.at(-1).messages)).not.toMatch(/First|THE RULES/);
  const other = await clientOf("specific");
  await other.sendMessage(saying("Anew", { contextId }));
  expect(JSON.stringify(model.requests.at(-1).messages)).not.toMatch(/First/);

  expect(textOf((await client.getTask({ id: first.id })).status.message)).toBe("First answer.");
  expect((await client.listTasks({ contextId, status: 0 })).tasks).toHaveLength(2);
  await expect(other.getTask({ id: first.id })).rejects.toThrow(/not found/);
});

test("an answer streams in pieces, and a task goes on when its caller has left", async () => {
  const client = await clientOf("guide");
  const answer = "A long answer, which comes in several pieces.";
  model.willSay([answer, answer], { latency: 60, chunkSize: 10 });
  const events = [];
  for await (const { payload } of client.sendMessageStream(saying("Go"))) events.push(payload);
  const pieces = events.filter(({ $case }) => $case === "artifactUpdate").map(({ value }) => textOf(value.artifact));
  expect([events[0].$case, pieces.length > 2, pieces.join("")]).toEqual(["task", true, answer]);
  expect(events.at(-1).value.status.state).toBe(TaskState.TASK_STATE_COMPLETED);

  const leaving = new AbortController();
  const { value } = await client.sendMessageStream(saying("Go"), { signal: leaving.signal }).next();
  leaving.abort();
  const stored = () => client.getTask({ id: value.payload.value.id });
  await expect.poll(async () => (await stored()).status.state).toBe(TaskState.TASK_STATE_COMPLETED);
  expect((await stored()).artifacts.map(({ parts }) => parts.map(({ content }) => content.value))).toEqual([[answer]]);
});

test("cancelling ends the task, its stream and its tool, and the context can go on", async () => {
  const client = await clientOf("specific");
  model.willSay([calls("search", { query: "forever" }), "Going on."]);
  const waiting = once(engine, "waiting");
  const stream = client.sendMessageStream(saying("Search"));
  const { id, contextId } = (await stream.next()).value.payload.value;
  const [search] = await waiting;
  await expect(client.sendMessage(saying("More", { taskId: id }))).rejects.toThrow(/takes no further message/);

  const [task] = await Promise.all([client.cancelTask({ id }), once(search, "close")]);
  let last;
  for await (const { payload } of stream) last = payload.value;
  expect([task.status.state, last.status.state]).toEqual(Array(2).fill(TaskState.TASK_STATE_CANCELED));
  const next = await client.sendMessage(saying("Again", { contextId }));
  expect(textOf(next.artifacts[0])).toBe("Going on.");
  await expect(client.cancelTask({ id: next.id })).rejects.toThrow(/not cancelable/);
});

test("a person may have 64 unfinished tasks, and cancelling one that waits makes room", async () => {
  const client = await clientOf("specific");
  model.willSay([calls("search", { query: "forever" })]);
  const waiting = once(engine, "waiting");
  const start = (more) => client.sendMessage({ ...saying("Search", more), configuration: { returnImmediately: true } });
  const first = await start();
  await waiting;
  const queue = () => start({ contextId: first.contextId });
  const stateOf = async ({ id }) => (await client.getTask({ id })).status.state;
  const queued = await Promise.all(Array.from({ length: 63 }, queue));
  const refused = await queue();
  await expect.poll(() => stateOf(refused)).toBe(TaskState.TASK_STATE_REJECTED);

  await client.cancelTask(queued.pop());
  queued.push(await queue());
  expect(await stateOf(queued.at(-1))).toBe(TaskState.TASK_STATE_SUBMITTED);
  for (const task of [...queued, first]) await client.cancelTask(task);
});

test("Distri's agent with every skill has a shell, scripts, and of the built-in skills only the shell's", async () => {
  model.willSay([
    calls("load_skill", { name: "web_search" }),
    calls("run_skill_script", { id: "shout", script: "shout", input: { word: "quiet" } }),
    calls("start_shell", {}),
    calls("execute_shell", { command: "echo $((6 * 7))" }),
    calls("final", { input: "It is 42." }),
  ]);
  const task = await (await clientOf("all")).sendMessage(saying("Compute"));
  expect(textOf(task.artifacts[0])).toBe("It is 42.");
  const [refused, shouted, , computed] = resultsSent();
  expect(refused).toMatch(/not allowed: it needs tools .*search/);
  expect([shouted, computed]).toEqual([expect.stringContaining("QUIET"), expect.stringContaining('"42\\n"')]);
  const listing = toolsSent().find(({ name }) => name === "load_skill").description;
  expect(listing.match(/^- (execute_code|web_\w+|browser|data_analysis)/gm)).toEqual(["- execute_code"]);
});

test("Distri's agent with specific skills has those two, and no tool that it does not name", async () => {
  model.willSay([
    calls("load_skill", { name: "execute_code" }),
    calls("search", { query: "thread" }),
    calls("run_skill_script", { id: "shout", script: "shout" }),
  ]);
  await (await clientOf("specific")).sendMessage(saying("Search"));
  expect(resultsSent()).toEqual([/start_shell/, /On thread/, /not allowed/].map((each) => expect.stringMatching(each)));
  const names = toolsSent().map(({ name }) => name);
  expect(names).toEqual(["search", "run_skill_script", "final", "load_skill", "read_skill_resource"]);
});

test("a client of version 0.3 sends, streams and gets tasks", async () => {
  const { url } = await (await fetch(`${app.url}agents/guide/.well-known/agent.json`)).json();
  const client = new LegacyJsonRpcTransport({ endpoint: url });
  model.willSay(["Old answer.", "Streamed."]);
  const { id } = await client.sendMessage(saying("Hello"));
  expect(textOf((await client.getTask({ id })).artifacts[0])).toBe("Old answer.");
  let last;
  for await (const { payload } of client.sendMessageStream(saying("Hello"))) last = payload.value;
  expect(textOf(last.status.message)).toBe("Streamed.");
});

test("a model's failure fails the task without its key or address, and a bad request gets the protocol's error", async () => {
  const client = await clientOf("guide");
  const { host } = new URL(model.url);
  model.willSay([fails(500, `No room at ${host} for ${KEY}`)]);
  const { status } = await client.sendMessage(saying("Hello"));
  expect(status.state).toBe(TaskState.TASK_STATE_FAILED);
  expect(textOf(status.message)).toContain("No room at [hidden] for [hidden]");

  await expect(client.sendMessage(saying(" "))).rejects.toThrow(/must hold some text/);
  const picture = saying("", { parts: [{ url: "https://example.com/a.png" }] });
  await expect(client.sendMessageStream(picture).next()).rejects.toThrow(/parts\[0\]" is a file/);
  const get = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "GetTask", params: { id: "none" } });
  const answers = await Promise.all([
    post("{"),
    post("[]"),
    post(get.replace("GetTask", "Dance")),
    post(get),
    post(get, { "content-type": "text/plain" }),
    post(get, { "a2a-version": "7.0" }),
  ]);
  expect(answers.map(({ error }) => error.code)).toEqual([-32700, -32600, -32601, -32001, -32005, -32009]);
});

test("a slip in the parameters is named, and a client from before 0.3 is understood", async () => {
  const call = (method, params) => post(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
  const send = (method, part) => call(method, { message: { messageId: "1", role: "user", parts: [part] } });
  for (const [answer, field] of [
    [await send("SendMessage", null), "params.message.parts[0]"],
    [await send("SendStreamingMessage", { text: {} }), "params.message.parts[0].text"],
    [await send("message/send", { kind: "file" }), "params.message.parts[0].file"],
    [await call("tasks/get", { id: 5 }), "params.id"],
  ]) {
    expect(answer.error).toMatchObject({ code: -32602, message: expect.stringContaining(`"${field}" must be`) });
  }
  expect((await send("message/send", { type: "text", text: "Hello" })).result.status.state).toBe("completed");
  expect((await call("ListTasks")).result.tasks.length).toBeGreaterThan(0);
});

test("what a client leaves unset means what its own version says, and a task keeps only what can be read back", async () => {
  const call = (method, params) => post(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
  const message = { messageId: "1", role: "user", parts: [{ text: "Hello" }] };
  const configuration = { acceptedOutputModes: ["text/plain"], historyLength: null };
  const { result } = await call("message/send", { message, configuration });
  expect([result.status.state, result.history.length]).toEqual(["completed", 2]);
  expect((await call("tasks/get", { id: result.id, historyLength: null })).result.history).toHaveLength(2);
  const unawaited = await call("message/send", { message, configuration: { blocking: false } });
  expect(unawaited.result.status.state).toBe("submitted");
  const linked = { ...message, parts: [{ kind: "file", file: { bytes: null, uri: "https://example.com/a" } }] };
  expect((await call("message/send", { message: linked })).error.code).toBe(-32005);

  const current = { ...message, contextId: unawaited.result.contextId, referenceTaskIds: [result.id] };
  const [asked] = (await call("SendMessage", { message: current })).result.task.history;
  expect([asked.role, asked.referenceTaskIds]).toEqual(["ROLE_USER", undefined]);
});

test("a long number in a message's data reaches the model with all its digits", async () => {
  const message = '{"messageId": "1", "parts": [{"data": {"order": 12345678901234567891}}]}';
  await post(`{"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": ${message}}}`);
  expect(model.requests.at(-1).messages.at(-1).content).toContain("12345678901234567891");
});

test("a model may call tools with Distri's words, and an unnamed shell is the latest that is still open", async () => {
  const shell = (command) => calls("execute_shell", { command });
  model.willSay([
    calls("load_skill", { id: "execute_code" }),
    ...[calls("start_shell", {}), shell("which=first"), calls("start_shell", {}), calls("stop_shell", {})],
    ...[shell("echo $which"), calls("stop_shell", {}), calls("final", { answer: "All done." })],
  ]);
  const task = await (await clientOf("all")).sendMessage(saying("Work"));
  expect(resultsSent().filter((text) => text.startsWith("Error"))).toEqual([]);
  expect([JSON.parse(resultsSent()[5]).stdout, textOf(task.artifacts[0])]).toEqual(["first\n", "All done."]);
});

test("with accounts the card asks for a token, and tasks and contexts are one person's", async () => {
  const team = await startWithAccounts({ config: "services: [a2a, files]", files: FILES, env });
  const connect = (name, id = "guide") => {
    const fetchImpl = (url, init) => as(team, name)(url, init);
    const cardResolver = new DefaultAgentCardResolver({ fetchImpl });
    const factory = new ClientFactory({ cardResolver, transports: [new JsonRpcTransportFactory({ fetchImpl })] });
    return factory.createFromUrl(`${team.url}agents/${id}/`);
  };
  try {
    const [owner, other] = await Promise.all([connect("owner"), connect("other")]);
    expect((await owner.getAgentCard()).securitySchemes.bearer.scheme.value.scheme).toBe("Bearer");
    const { id, contextId } = await owner.sendMessage(saying("A secret"));
    await expect(other.getTask({ id })).rejects.toThrow(/not found/);
    await other.sendMessage(saying("Tell me", { contextId }));
    expect(JSON.stringify(model.requests.at(-1).messages)).not.toContain("A secret");

    const greedy = "---\ntools: {builtin: [search, browsr_scrape]}\n---\n";
    await writeHome(as(team, "owner"), { "mod/me/mine/ext/agents/greedy.md": greedy });
    const { history } = await (await connect("owner", "greedy")).sendMessage(saying("Read"));
    expect(toolsSent().map(({ name }) => name)).toEqual(["search"]);
    expect(textOf(history[1])).toContain("does not get browsr_scrape");
    await expect(connect("other", "greedy")).rejects.toThrow(/404/);
  } finally {
    team.stop();
  }
});

test("dev answers too, says when it has no model, and has no A2A unless asked", async ({ start }) => {
  const files = { ...FILES, "seamwork.yaml": "services: [a2a]" };
  const [dev, without] = await Promise.all([
    start(files, { mode: "dev", env: { SEAMWORK_MODEL_URL: "" } }),
    start(FILES, { env }),
  ]);
  const { status } = await (await clientOf("guide", dev)).sendMessage(saying("Hello"));
  expect(textOf(status.message)).toContain("Start the server with SEAMWORK_MODEL_URL");
  await expect(clientOf("guide", without)).rejects.toThrow(/404/);
});
