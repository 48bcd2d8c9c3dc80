import type { AgentCard, Message, SendMessageRequest, StreamResponse, Task } from "@a2a-js/sdk";
import { UnsupportedOperationError } from "@a2a-js/sdk/errors";
import { type AgentExecutor, DefaultRequestHandler, type ServerCallContext } from "@a2a-js/sdk/server";
import type { AgentDefinition } from "../../core/agents.ts";
import type { Desk } from "./desk.ts";
import { textOf } from "./message-text.ts";

/** The SDK's handler for one agent. A message that cannot be answered is refused before it becomes a task. */
export class AgentHandler extends DefaultRequestHandler {
  readonly #desk: Desk;

  constructor(card: AgentCard, agent: AgentDefinition, desk: Desk) {
    const executor: AgentExecutor = {
      execute: (request, bus) => desk.work(agent, request, bus),
      cancelTask: async (taskId) => desk.cancel(taskId),
    };
    super(card, desk.tasks.of(agent.id), executor, desk.buses);
    this.#desk = desk;
  }

  override async sendMessage(params: SendMessageRequest, context: ServerCallContext): Promise<Message | Task> {
    this.#vet(params);
    return super.sendMessage(params, context);
  }

  override sendMessageStream(
    params: SendMessageRequest,
    context: ServerCallContext,
  ): AsyncGenerator<StreamResponse, void, undefined> {
    this.#vet(params);
    return super.sendMessageStream(params, context);
  }

  #vet({ message }: SendMessageRequest): void {
    textOf(message);
    if (message && this.#desk.isWorkingOn(message.taskId)) {
      const remedy = "Send its contextId without its taskId, and the message is answered next.";
      throw new UnsupportedOperationError(`The task ${message.taskId} takes no further message. ${remedy}`);
    }
  }
}
