import { OpenAICompatibleChatLanguageModel } from "@ai-sdk/openai-compatible";
import { type LanguageModel, type LanguageModelMiddleware, wrapLanguageModel } from "ai";
import { exactArguments } from "../core/long-numbers.ts";
import { completionsUrl } from "./endpoint.ts";

export interface ApiRequest {
  requestUrl: string;
  headers: Record<string, string>;
  requestBody: Record<string, unknown>;
}

export interface ModelSettings {
  url: string;
  model: string;
  key?: string;
  /** Has the last word on each request. */
  prepareRequest?(request: ApiRequest): Promise<ApiRequest> | ApiRequest;
  /** Sends it, in place of `fetch`. */
  send?(request: ApiRequest, signal?: AbortSignal | null): Promise<Response>;
}

function post({ requestUrl, headers, requestBody }: ApiRequest, signal?: AbortSignal | null): Promise<Response> {
  return fetch(requestUrl, { method: "POST", headers, body: JSON.stringify(requestBody), signal });
}

/** Only here are a call's arguments still the text that the model wrote. */
const keepLongNumbers: LanguageModelMiddleware = {
  specificationVersion: "v4",
  async wrapStream({ doStream }) {
    const result = await doStream();
    const exact = new TransformStream({
      transform(part, output) {
        output.enqueue(
          part.type === "tool-call" ? { ...part, input: exactArguments(part.toolName, part.input) } : part,
        );
      },
    });
    return { ...result, stream: result.stream.pipeThrough(exact) };
  },
};

/** A model behind an OpenAI-compatible endpoint. */
export function connectModel({
  url,
  model,
  key,
  prepareRequest = (request) => request,
  send = post,
}: ModelSettings): LanguageModel {
  // The SDK's own headers are left out. Its `user-agent` makes some browsers ask leave that few servers give.
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };

  async function ask(requestUrl: string | URL | Request, init?: RequestInit): Promise<Response> {
    const requestBody = JSON.parse(String(init?.body));
    const request = await prepareRequest({ requestUrl: String(requestUrl), headers: { ...headers }, requestBody });
    return send(request, init?.signal);
  }
  const connected = new OpenAICompatibleChatLanguageModel(model, {
    // The SDK stores Gemini's signature of a call under this name, and sends it back only from under `google`.
    provider: "google",
    url: () => completionsUrl(url),
    headers: () => ({}),
    fetch: ask,
  });
  return wrapLanguageModel({ model: connected, middleware: keepLongNumbers });
}
