import { jsonSchema, type LanguageModel, type ModelMessage, streamText } from "ai";
import type { Call, Entry } from "./conversation.ts";
import { CUT, explainFailure, type Failure } from "./failures.ts";
import type { Tool } from "./tool.ts";

export type Draft = Pick<Entry, "text" | "reasoning"> & { calls: Call[] };

export interface ModelCall {
  model: LanguageModel;
  system: string;
  messages: ModelMessage[];
  tools: Tool[];
  signal?: AbortSignal;
  onProgress(draft: Draft): void;
}

const AT_LIMIT: Failure = {
  kind: "cut",
  message: "The reply reached the model's limit on length. Retry, or ask it to go on.",
};
const FILTERED: Failure = {
  kind: "cut",
  message: "The provider's content filter stopped the reply. Ask in another way.",
};
const EMPTY: Failure = { kind: "empty", message: "The model's reply was empty. Retry to ask again." };

/** One call of the model. It runs no tool, and gives what has arrived even where it fails. */
export async function streamReply({
  model,
  system,
  messages,
  tools,
  signal,
  onProgress,
}: ModelCall): Promise<{ draft: Draft; failure?: Failure }> {
  const draft: Draft = { text: "", calls: [] };
  let hasBegun = false;
  let finishReason: string | undefined;
  const declared = tools.map(({ name, description, inputSchema }) => [
    name,
    { description, inputSchema: jsonSchema(inputSchema) },
  ]);

  try {
    const { stream } = streamText({
      model,
      instructions: system || undefined,
      messages,
      tools: Object.fromEntries(declared),
      abortSignal: signal,
      // A wait that nobody sees looks like a hang. The person is told, and decides.
      maxRetries: 0,
      onError() {},
    });
    for await (const part of stream) {
      if (part.type === "error") throw part.error;
      if (part.type === "text-delta") draft.text += part.text;
      else if (part.type === "reasoning-delta") draft.reasoning = (draft.reasoning ?? "") + part.text;
      else if (part.type === "tool-call") {
        draft.calls.push({
          id: part.toolCallId,
          name: part.toolName,
          input: part.input,
          providerOptions: part.providerMetadata,
        });
      } else if (part.type === "finish") finishReason = part.finishReason;
      if (!part.type.endsWith("-delta")) continue;
      hasBegun = true;
      // Without words, a reply that fails is not kept, and so must not have been shown.
      if (draft.text || draft.reasoning) onProgress({ ...draft, calls: [] });
    }
  } catch (error) {
    return { draft, failure: explainFailure(error, hasBegun) };
  }

  if (finishReason === "length") return { draft, failure: AT_LIMIT };
  if (finishReason === "content-filter") return { draft, failure: FILTERED };
  if (finishReason === undefined || finishReason === "error") return { draft, failure: CUT };
  return { draft, failure: draft.text.trim() || draft.calls.length > 0 ? undefined : EMPTY };
}
