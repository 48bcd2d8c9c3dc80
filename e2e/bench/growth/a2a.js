import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { SendMessageRequest, TaskState } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";
import { startApp } from "seamwork/testing/playwright";
import { calls, startModel } from "../../support/model.js";
import { createRandom } from "../parts.js";
import { skillFiles, times } from "./inputs.js";

const APP = {
  "seamwork.yaml": "services: [a2a]",
  "mod/acme/a/ext/agents/guide.md":
    '---\nname = "Guide"\ndescription = "Guides"\navailable_skills = ["*"]\n---\nBe brief.',
};

function saying(text, contextId) {
  const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }], contextId };
  return SendMessageRequest.fromJSON({ message });
}

async function startAgent(files) {
  const model = await startModel();
  const app = await startApp({
    files: { ...APP, ...files },
    env: { SEAMWORK_MODEL_URL: model.url, SEAMWORK_MODEL: "mock" },
  });
  const client = await new ClientFactory().createFromUrl(`${app.url}agents/guide/`);
  async function ask(text, contextId) {
    const task = await client.sendMessage(saying(text, contextId));
    assert.equal(task.status.state, TaskState.TASK_STATE_COMPLETED);
    model.requests.length = 0;
  }
  async function stop() {
    app.stop();
    await model.stop();
  }
  return { model, client, ask, stop };
}

async function withSkills({ size, seed, time }) {
  const { model, ask, stop } = await startAgent(skillFiles(size, seed));
  const prepare = (n) => model.willSay([calls("load_skill", { name: `skill-${n}` })]);
  await time("a task that loads one", () => ask("Load it"), { prepare });
  await stop();
}

async function withTurns({ size, seed, time }) {
  const { words } = createRandom(seed);
  const { client, ask, stop } = await startAgent();
  for (let turn = 0; turn < size; turn++) await ask(words(30), "talk");
  await time("the next turn", () => ask("And then?", "talk"));
  await time("list the tasks", async () => assert.ok((await client.listTasks({ status: 0 })).totalSize > size));
  await stop();
}

async function withPieces({ size, seed, time }) {
  const { model, client, ask, stop } = await startAgent();
  const answer = createRandom(seed)
    .words(size)
    .slice(0, size * 4);
  const prepare = () => model.willSay([answer], { chunkSize: 4 });
  async function follow() {
    let last;
    for await (const { payload } of client.sendMessageStream(saying("Tell me"))) last = payload.value;
    assert.equal(last.status.message.parts[0].content.value, answer);
  }
  await time("streamed", follow, { prepare });
  await time("awaited", () => ask("Tell me"), { prepare });
  await stop();
}

async function atOnce({ size, time }) {
  const { ask, stop } = await startAgent();
  await time("all of them", () => Promise.all(times(size, () => ask("Hello"))));
  await stop();
}

export const A2A = {
  "N skills": [2000, withSkills],
  "N earlier turns": [300, withTurns],
  "An answer in N pieces": [10_000, withPieces],
  "N tasks at once": [60, atOnce],
};
