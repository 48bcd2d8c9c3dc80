import {
  type AgentCard,
  type Message,
  Role,
  type SendMessageRequest,
  type StreamResponse,
  type Task,
} from "@a2a-js/sdk";
import { RequestMalformedError, UnsupportedOperationError } from "@a2a-js/sdk/errors";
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
    return super.sendMessage(this.#vetted(params), context);
  }

  override sendMessageStream(
    params: SendMessageRequest,
    context: ServerCallContext,
  ): AsyncGenerator<StreamResponse, void, undefined> {
    return super.sendMessageStream(this.#vetted(params), context);
  }

  #vetted({ message, ...others }: SendMessageRequest): SendMessageRequest {
    if (!message) throw new RequestMalformedError('"params.message" is missing.');
    textOf(message);
    if (this.#desk.isWorkingOn(message.taskId)) {
      const remedy = "Send its contextId without its taskId, and the message is answered next.";
      throw new UnsupportedOperationError(`The task ${message.taskId} takes no further message. ${remedy}`);
    }
    // The SDK would keep a misspelt role, which strict clients then cannot read in any list. And it would copy each
    // referenced task as often as it is named, though the model is shown none.
    return { ...others, message: { ...message, role: Role.ROLE_USER, referenceTaskIds: [] } };
  }
}
