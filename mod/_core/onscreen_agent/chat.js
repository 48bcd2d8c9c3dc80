// The conversation and its runs.
import { isUnfinished, newEntryId, skillSection } from "seamwork/agent";
import { currentAgent } from "./agents.js";
import { findModel, prepareOnscreenAgentApiRequest } from "./api.js";
import { approve } from "./approval.js";
import { deleteEntries, readEntries, writeEntry } from "./history.js";
import { buildPrompt } from "./llm.js";
import { skillsFor, unloadSkills } from "./skills.js";

const COMMAND = /^\/([^\s/]+(?:\/[^\s/]+)*)(?:\s+(.*))?$/s;
const NO_MODEL = "No model is connected. Connect one in the settings, and retry.";

export const chat = Alpine.reactive({
  entries: [],
  isRunning: false,
  /** How the last run ended. */
  outcome: undefined,
  /** Why the conversation will not outlast the page, if it will not. */
  storageProblem: "",
  /** The body of the last request, as it was sent. */
  lastRequest: "",

  get canRetry() {
    return !this.isRunning && isUnfinished(this.entries);
  },
});

let controller;

/** The newest state of the reply that is arriving, until it is shown. */
let unshown;

/** Once a frame, since each change makes Alpine look at the whole log, and the reply be drawn again. */
function showSoon(entry) {
  if (!unshown) requestAnimationFrame(() => unshown && show(unshown));
  unshown = entry;
}

function show(entry) {
  unshown = undefined;
  const position = chat.entries.findLastIndex(({ id }) => id === entry.id);
  if (position < 0) chat.entries.push(entry);
  else chat.entries[position] = entry;
}

async function withStorage(work) {
  try {
    await work();
  } catch (error) {
    chat.storageProblem = `This chat is not being saved, and a reload will lose it (${error?.message || error?.name}).`;
  }
}

async function keep(entry) {
  show(entry);
  await withStorage(() => writeEntry(entry));
}

/** Another tab may have gone on with the conversation, or begun a new one. */
export async function refresh() {
  if (chat.storageProblem) return;
  await withStorage(async () => {
    const stored = await readEntries();
    if (JSON.stringify(stored) !== JSON.stringify(chat.entries)) chat.entries = stored;
  });
}

/** Resolves to the run's outcome. A message that was not taken, and so is in no entry, has the kind `refused`. */
export function send(message) {
  const typed = String(message).trim();
  return run(async (agent) => {
    const text = await textFor(agent, typed);
    await keep({ id: newEntryId(chat.entries.at(-1)), role: "user", text, typed: text === typed ? undefined : typed });
  });
}

export function retry() {
  return run(() => {
    if (!isUnfinished(chat.entries)) throw new Error("There is nothing to retry.");
  });
}

export function stop() {
  controller?.abort();
}

export async function clear() {
  await withStorage(() => deleteEntries(chat.entries));
  Object.assign(chat, { entries: [], outcome: undefined, lastRequest: "" });
  await unloadSkills();
}

/** `/name args` stands for that skill or command. */
async function textFor(agent, typed) {
  if (!typed) throw new Error("The message is empty.");
  const [, name, args = ""] = COMMAND.exec(typed) ?? [];
  if (!name) return typed;
  const library = skillsFor(agent);
  const { text, skill } = await library.expand(name, args).catch((error) => {
    throw new Error(`${error.message} To send it as text, begin with another word.`);
  });
  if (!skill) return text;
  if (skill.placement === "history") {
    const takesArguments = skill.body.includes("$ARGUMENTS");
    return takesArguments ? skillSection(skill, text) : `${skillSection(skill)}\n\n${args || "Use this skill."}`;
  }
  await library.load(skill.id);
  return `Use the skill "${skill.id}", which is in your prompt.\n\n${args}`.trim();
}

async function run(begin) {
  if (chat.isRunning) return { state: "failed", kind: "refused", message: "The agent is still working." };
  Object.assign(chat, { isRunning: true, outcome: undefined });
  controller = new AbortController();
  let kind = "refused";
  try {
    const [agent] = await Promise.all([currentAgent(), refresh()]);
    await begin(agent);
    kind = "other";
    chat.outcome = await converse(agent, controller.signal);
  } catch (error) {
    chat.outcome = { state: "failed", kind, message: error.message };
  } finally {
    chat.isRunning = false;
  }
  return Alpine.raw(chat).outcome;
}

async function converse(agent, signal) {
  const { settings } = await findModel();
  if (!settings) return { state: "failed", kind: "no-model", message: NO_MODEL };
  const { connectModel, runAgent } = await import("seamwork/agent/loop");

  async function prepareRequest(request) {
    const prepared = await prepareOnscreenAgentApiRequest(request);
    chat.lastRequest = JSON.stringify(prepared.requestBody, null, 2);
    return prepared;
  }
  return runAgent({
    model: connectModel({ ...settings, prepareRequest }),
    entries: JSON.parse(JSON.stringify(chat.entries)),
    buildPrompt: () => buildPrompt(agent, approve),
    maxIterations: agent.maxIterations,
    signal,
    onProgress: showSoon,
    onEntry: keep,
  });
}
