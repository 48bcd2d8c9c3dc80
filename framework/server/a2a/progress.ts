// Tells a task's callers how it is going, in the protocol's events.
import { randomUUID } from "node:crypto";
import { Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import { AgentEvent, type ExecutionEventBus, type RequestContext } from "@a2a-js/sdk/server";

/** The SDK copies the whole task at each event, so words that come this close together go as one. */
const BATCH_MS = 50;

type End = "COMPLETED" | "FAILED" | "CANCELED" | "REJECTED";

export class Progress {
  readonly #ids: { taskId: string; contextId: string };
  readonly #bus: ExecutionEventBus;
  /** The artifact as callers have it, and as it is to be. */
  #sent = "";
  #draft = "";
  #timer: NodeJS.Timeout | undefined;
  #hasEnded = false;

  constructor({ taskId, contextId, userMessage }: RequestContext, bus: ExecutionEventBus) {
    this.#ids = { taskId, contextId };
    this.#bus = bus;
    const task = Task.fromJSON({ id: taskId, contextId, status: this.#status("SUBMITTED") });
    bus.publish(AgentEvent.task({ ...task, history: [userMessage] }));
  }

  working(note?: string): void {
    this.#sendStatus("WORKING", note);
  }

  /** The reply as far as it has come. One that does not go on from the last takes its place. */
  draft(text: string): void {
    if (!text || this.#hasEnded) return;
    this.#draft = text;
    if (this.#timer) return;
    this.#sendDraft(false);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.draft(this.#draft === this.#sent ? "" : this.#draft);
    }, BATCH_MS);
  }

  /** `text` is the answer, or why there is none. Only the first end counts. */
  end(state: End, text?: string): void {
    if (this.#hasEnded) return;
    clearTimeout(this.#timer);
    if (state === "COMPLETED") {
      this.#draft = text ?? "";
      this.#sendDraft(true);
    }
    this.#sendStatus(state, text);
    this.#hasEnded = true;
  }

  #sendDraft(lastChunk: boolean): void {
    const append = this.#sent !== "" && this.#draft.startsWith(this.#sent);
    const text = this.#draft.slice(append ? this.#sent.length : 0);
    this.#sent = this.#draft;
    const artifact = { artifactId: "answer", name: "answer", parts: [{ text }] };
    const event = TaskArtifactUpdateEvent.fromJSON({ ...this.#ids, artifact, append, lastChunk });
    this.#bus.publish(AgentEvent.artifactUpdate(event));
  }

  #sendStatus(state: End | "WORKING", text?: string): void {
    if (this.#hasEnded) return;
    const event = TaskStatusUpdateEvent.fromJSON({ ...this.#ids, status: this.#status(state, text) });
    this.#bus.publish(AgentEvent.statusUpdate(event));
  }

  #status(state: string, text?: string): object {
    const message = text ? { ...this.#ids, messageId: randomUUID(), role: "ROLE_AGENT", parts: [{ text }] } : undefined;
    return { state: `TASK_STATE_${state}`, message, timestamp: new Date().toISOString() };
  }
}
