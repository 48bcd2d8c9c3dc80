import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { calls, fails, startModel } from "../../e2e/support/model.js";
import { finalTool, isUnfinished, stringsSchema } from "./index.ts";
import { connectModel, runAgent } from "./loop.ts";

let model;
beforeAll(async () => {
  model = await startModel();
});
afterAll(() => model.stop());

const echo = { name: "echo", description: "", inputSchema: stringsSchema({ text: "" }), run: ({ text }) => text };
const said = (...texts) => texts.map((text, n) => ({ id: `${n}`, role: n % 2 ? "assistant" : "user", text }));

async function run(entries, options) {
  const kept = new Map(entries.map((entry) => [entry.id, entry]));
  const outcome = await runAgent({
    model: connectModel({ url: model.url, model: "m" }),
    entries,
    buildPrompt: async () => ({ system: "System", transient: "Now", tools: [echo, finalTool] }),
    maxIterations: 5,
    onEntry: (entry) => void kept.set(entry.id, entry),
    ...options,
  });
  return { outcome, entries: [...kept.values()], sent: model.requests.at(-1)?.messages.map(({ content }) => content) };
}

test("calls are run until there is an answer, and transient text goes last without entering the history", async () => {
  model.willSay([calls("echo", { text: "pong" }), "Answer"]);
  const { outcome, entries, sent } = await run(said("ping"));
  expect(outcome).toEqual({ state: "done" });
  expect(sent).toEqual(["System", "ping", null, "pong", "Now"]);
  expect(JSON.stringify(entries)).not.toContain("Now");
  expect(isUnfinished(entries)).toBe(false);
});

test("a long number reaches a tool with all its digits, and in a script's input it stays a number", async () => {
  const script = { ...echo, name: "run_skill_script", inputSchema: stringsSchema({}), run: ({ input }) => input };
  const input = '{"ids":[-12345678901234567891,7],"mole":6.022e+23,"note":"\\" 12345678901234567891"}';
  model.willSay([
    calls("echo", '{"text": 9007199254740993}'),
    calls("run_skill_script", `{"input": ${input}}`),
    calls("run_skill_script", '{"input": [9007199254740993'),
  ]);
  const buildPrompt = async () => ({ system: "", transient: "", tools: [echo, script] });
  const { entries } = await run(said("?"), { buildPrompt });
  const results = entries.flatMap((entry) => entry.calls ?? []).map(({ result }) => result);
  expect(results).toEqual(["9007199254740993", input, expect.stringContaining("malformed")]);
});

test("the tool final ends a run", async () => {
  model.willSay([calls("final", { input: "42" })]);
  const { outcome, entries } = await run(said("?"));
  expect(outcome.state).toBe("done");
  expect(entries.at(-1).calls).toMatchObject([{ result: "42", isFinal: true }]);
  expect(isUnfinished(entries)).toBe(false);
});

test("a provider's signature of a call is sent back with that call", async () => {
  const extra_content = { google: { thought_signature: "signed" } };
  const call = { index: 0, id: "a", function: { name: "echo", arguments: '{"text": "x"}' }, extra_content };
  const chunk = { choices: [{ delta: { tool_calls: [call] }, finish_reason: "tool_calls" }] };
  const bodies = [];
  const server = http.createServer(async (request, response) => {
    bodies.push(await json(request));
    response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${JSON.stringify(chunk)}\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  await run(said("?"), { model: connectModel({ url, model: "m" }), maxIterations: 2 });
  server.close();
  expect(bodies[1].messages.find(({ role }) => role === "assistant").tool_calls).toMatchObject([{ extra_content }]);
});

const tooLong = fails(400, "This model's maximum context length is 8192 tokens.");
const malformed = [calls("echo", '{"text": '), calls("echo", { text: 1 }), calls("ecko", {})];

test.each([
  ["rate-limit", [fails(429, "Slow down")], /rate limit.*Slow down/],
  ["key", [fails(401, "Bad key")], /key was refused/],
  ["other", [fails(500, "Boom")], /answered 500.*Boom/],
  ["too-long", [tooLong], /too long for the model/],
  ["malformed", malformed, /malformed tool calls 3 times/],
  ["empty", [" "], /empty/],
  ["cut", [{ content: "Half", finishReason: "length" }], /limit on length/],
  ["cut", [{ content: "Half", finishReason: "content_filter" }], /content filter/],
  ["iterations", Array(5).fill(calls("echo", { text: "again" })), /not done after 5 steps/],
])("a failure of the kind %s is named, and a retry goes on from there", async (kind, replies, message) => {
  model.willSay(replies);
  const { outcome, entries } = await run(said("Question"));
  expect(outcome).toEqual({ state: "failed", kind, message: expect.stringMatching(message) });
  expect(entries[0]).toEqual(said("Question")[0]);
  expect(isUnfinished(entries)).toBe(true);

  expect((await run(entries)).outcome).toEqual({ state: "done" });
  const { messages } = model.requests.at(-1);
  const sentCalls = messages.flatMap((each) => each.tool_calls ?? []);
  expect(sentCalls.map(({ id }) => id)).toEqual(messages.flatMap((each) => each.tool_call_id ?? []));
  for (const call of sentCalls) expect(JSON.parse(call.function.arguments)).toBeTypeOf("object");
  expect(messages.at(-1).role).toBe("user");
});

test("a cut stream keeps what had arrived, and runs no half of a call", async () => {
  model.willSay([{ content: "A long answer that is cut", ...calls("echo", { text: "never" }) }], {
    chunkSize: 5,
    truncateAfterChunks: 4,
    latency: 5,
  });
  const { outcome, entries } = await run(said("?"));
  expect(outcome.kind).toBe("cut");
  expect(entries[1]).toMatchObject({ text: expect.stringMatching(/^A lon/), isCut: true, calls: [] });
});

test("a stream that is cut within its only call shows no entry that is not kept", async () => {
  model.willSay([calls("echo", { text: "x".repeat(99) })], { chunkSize: 5, truncateAfterChunks: 6, latency: 5 });
  const shown = [];
  const { outcome, entries } = await run(said("?"), { onProgress: (entry) => shown.push(entry) });
  expect(outcome.kind).toBe("cut");
  expect([...entries, ...shown]).toEqual(said("?"));
});

test("an endpoint that is not there is named", async () => {
  const gone = await startModel();
  await gone.stop();
  expect((await run(said("?"), { model: connectModel({ url: gone.url, model: "m" }) })).outcome.kind).toBe(
    "unreachable",
  );
});

test("an overlong history is sent shortened and then without its start, and all of it is kept", async () => {
  const history = said("one", "1", "two", "2", "three", "x".repeat(9000), "four");
  model.willSay([tooLong, tooLong, "Fits"]);
  const { outcome, entries, sent } = await run(history);
  expect(outcome.state).toBe("done");
  expect(sent).toEqual(["System", "three", expect.stringMatching(/^x{2000}\n\[The rest/), "four\n\nNow"]);
  expect(entries.map(({ text }) => text)).toEqual([...history.map(({ text }) => text), "Fits"]);
  expect(entries.filter(({ fit }) => fit === "dropped")).toHaveLength(4);
});

test("a result that is too long by itself is sent shortened", async () => {
  model.willSay([calls("echo", { text: "x".repeat(9000) }), tooLong]);
  const { outcome, sent } = await run(said("?"));
  expect(outcome.state).toBe("done");
  expect(sent.at(-2)).toMatch(/^x{2000}\n\[The rest/);
});

test("where leaving the history out does not help, none of it is given up", async () => {
  model.willSay(Array(9).fill(tooLong));
  const history = said("one", "1", "two", "2", "huge");
  expect((await run(history)).entries).toEqual(history);
});
