// `seamwork/agent/loop`: asks the model and runs its calls, until it has an answer.
import type { LanguageModel } from "ai";
import { messageOf } from "../core/diagnostic.ts";
import { type Call, type Entry, newEntryId, toMessages, trimmed } from "./conversation.ts";
import type { Failure } from "./failures.ts";
import { streamReply } from "./reply.ts";
import { callTool, findMisfit, type Tool } from "./tool.ts";

export { type ApiRequest, connectModel, type ModelSettings } from "./model.ts";

const MAX_MALFORMED_IN_A_ROW = 3;

export interface Prompt {
  system: string;
  /** Sent last, and never kept. */
  transient: string;
  tools: Tool[];
}

export interface Run {
  model: LanguageModel;
  entries: readonly Entry[];
  /** Called before every call of the model. */
  buildPrompt(): Promise<Prompt>;
  maxIterations: number;
  signal?: AbortSignal;
  /** A reply as far as it has come. */
  onProgress?(entry: Entry): void;
  /** A new entry, or a new state of one, to keep. The run waits for it. */
  onEntry(entry: Entry): Promise<void> | void;
}

export type Outcome = { state: "done" | "stopped" } | ({ state: "failed" } & Failure);

/** Never rejects. Whatever happens, the entries so far are a conversation that can go on. */
export async function runAgent(run: Run): Promise<Outcome> {
  try {
    const failure = await new Turn(run).toEnd();
    if (run.signal?.aborted) return { state: "stopped" };
    return failure ? { state: "failed", ...failure } : { state: "done" };
  } catch (error) {
    return { state: "failed", kind: "other", message: `The run failed: ${messageOf(error)}` };
  }
}

class Turn {
  readonly #run: Run;
  #entries: readonly Entry[];

  constructor(run: Run) {
    this.#run = run;
    this.#entries = run.entries;
  }

  async toEnd(): Promise<Failure | undefined> {
    const { buildPrompt, maxIterations, signal } = this.#run;
    let malformed = 0;
    for (let iteration = 0; iteration < maxIterations; iteration++) {
      const prompt = await buildPrompt();
      if (signal?.aborted) return undefined;
      const { entry, failure } = await this.#ask(prompt);
      if (failure || !entry.calls?.length) return failure;

      const calls = await this.#runCalls(entry, prompt.tools);
      if (signal?.aborted || calls.some(({ isFinal }) => isFinal)) return undefined;
      malformed = calls.every((call) => findFault(call, prompt.tools)) ? malformed + 1 : 0;
      if (malformed === MAX_MALFORMED_IN_A_ROW) {
        const message = `The model sent malformed tool calls ${malformed} times in a row. Retry, or use another model.`;
        return { kind: "malformed", message };
      }
    }
    return {
      kind: "iterations",
      message: `The agent is not done after ${maxIterations} steps. Retry to let it go on.`,
    };
  }

  /** Sends less and less of the history until it fits. What is left out is noted only if that has helped. */
  async #ask({ system, transient, tools }: Prompt): Promise<{ entry: Entry; failure?: Failure }> {
    const { model, signal, onProgress, onEntry } = this.#run;
    const identity = { id: newEntryId(this.#entries.at(-1)), role: "assistant" as const };
    let sent = this.#entries;
    for (;;) {
      const { draft, failure } = await streamReply({
        model,
        system,
        messages: toMessages(sent, transient),
        tools,
        signal,
        onProgress: (partial) => onProgress?.({ ...identity, ...partial }),
      });
      const shorter = failure?.kind === "too-long" && trimmed(sent);
      if (shorter) {
        sent = shorter;
        continue;
      }

      // The calls of a reply that did not end are not to be trusted.
      const entry: Entry = failure ? { ...identity, ...draft, calls: [], isCut: true } : { ...identity, ...draft };
      if (failure && !draft.text && !draft.reasoning) return { entry, failure };
      for (const [index, each] of sent.entries()) if (each !== this.#entries[index]) await onEntry(each);
      this.#entries = [...sent, entry];
      await onEntry(entry);
      return { entry, failure };
    }
  }

  /** One after another, since each may depend on what the last did to the page. */
  async #runCalls(entry: Entry, tools: Tool[]): Promise<Call[]> {
    const { signal, onEntry } = this.#run;
    let calls = entry.calls ?? [];
    for (const [index, call] of (entry.calls ?? []).entries()) {
      const tool = tools.find(({ name }) => name === call.name) as Tool;
      const fault = signal?.aborted ? "The person stopped the run before this call." : findFault(call, tools);
      const { text, isError } = fault ? { text: fault, isError: true } : await callTool(tool, call.input, signal);
      calls = calls.with(index, { ...call, result: text, isError, isFinal: !isError && tool.isFinal });
      this.#entries = this.#entries.with(-1, { ...entry, calls });
      await onEntry({ ...entry, calls });
    }
    return calls;
  }
}

function findFault({ name, input }: Call, tools: Tool[]): string | undefined {
  const tool = tools.find((each) => each.name === name);
  if (!tool)
    return `There is no tool "${name}". The tools are: ${tools.map((each) => each.name).join(", ") || "none"}.`;
  return typeof input === "string"
    ? "The arguments are malformed: they are not a valid JSON object."
    : findMisfit(tool, input);
}
