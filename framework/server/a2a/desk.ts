// One person's side of A2A: their tasks, the conversation of each context, and the runs that are under way.
import { DefaultExecutionEventBusManager, type ExecutionEventBus, type RequestContext } from "@a2a-js/sdk/server";
import PQueue from "p-queue";
import type { AgentDefinition } from "../../core/agents.ts";
import { messageOf } from "../../core/diagnostic.ts";
import type { Kept, Workspace } from "../workspace.ts";
import { BoundedMap } from "./bounded-map.ts";
import { textOf } from "./message-text.ts";
import { Progress } from "./progress.ts";
import { Tasks } from "./tasks.ts";
import { type Conversation, type Turn, takeTurn } from "./turn.ts";

const MAX_UNFINISHED = 64;

interface Context extends Conversation {
  /** Its messages are answered one after another, so that each sees the last one's answer. */
  turns: PQueue;
  unfinished: number;
}

function newContext(): Context {
  return { entries: [], loaded: [], turns: new PQueue({ concurrency: 1 }), unfinished: 0 };
}

/** A cancelled turn leaves the queue at once, unless it has begun: then it may still write to the conversation. */
function takeInOrder(turn: Turn, context: Context): Promise<void> {
  const waiting = new AbortController();
  const leave = (): void => waiting.abort();
  turn.signal.addEventListener("abort", leave);
  function begin(): Promise<void> {
    turn.signal.removeEventListener("abort", leave);
    return takeTurn(turn, context);
  }
  return context.turns.add(begin, { signal: waiting.signal });
}

export class Desk implements Kept {
  readonly tasks = new Tasks();
  readonly buses = new DefaultExecutionEventBusManager();
  readonly #workspace: Workspace;
  readonly #running = new Map<string, AbortController>();
  readonly #contexts = new BoundedMap<Context>(({ unfinished }) => unfinished > 0);

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async work(agent: AgentDefinition, request: RequestContext, bus: ExecutionEventBus): Promise<void> {
    const progress = new Progress(request, bus);
    if (this.#running.size >= MAX_UNFINISHED) {
      progress.end("REJECTED", `You have ${MAX_UNFINISHED} unfinished tasks. Send this again when one has ended.`);
      return;
    }
    const controller = new AbortController();
    const { signal } = controller;
    this.#running.set(request.taskId, controller);
    // At once, though the task may be waiting for its turn, or a tool be slow to stop.
    signal.addEventListener("abort", () => progress.end("CANCELED"));

    const key = JSON.stringify([agent.id, request.contextId]);
    const context = this.#contexts.get(key) ?? newContext();
    const turn = { workspace: this.#workspace, agent, text: textOf(request.userMessage), progress, signal };
    context.unfinished++;
    this.#contexts.set(key, context);
    await takeInOrder(turn, context).catch((error) => progress.end("FAILED", messageOf(error)));
    context.unfinished--;
    this.#contexts.set(key, context);
    this.#running.delete(request.taskId);
  }

  isWorkingOn(taskId: string): boolean {
    return this.#running.has(taskId);
  }

  cancel(taskId: string): void {
    this.#running.get(taskId)?.abort();
  }

  close(): void {
    for (const controller of this.#running.values()) controller.abort();
  }
}
