import { APICallError } from "ai";
import { messageOf } from "../core/diagnostic.ts";

export interface Failure {
  kind: "rate-limit" | "key" | "too-long" | "unreachable" | "cut" | "malformed" | "empty" | "iterations" | "other";
  /** What happened and what to do, for the person. */
  message: string;
}

const MAX_DETAIL = 400;
/** No standard names this error. These are the words of OpenAI, Anthropic, Gemini, llama.cpp and vLLM. */
const TOO_LONG =
  /context[ _-]?(length|size|window)|maximum context|(prompt|input|request) is too (long|large)|too many (input )?tokens|token count.*exceeds|maximum model length/i;

export const CUT: Failure = { kind: "cut", message: "The reply was cut off before its end. Retry to ask again." };

/** `hasBegun` says whether the model had started to reply. */
export function explainFailure(error: unknown, hasBegun: boolean): Failure {
  const call = APICallError.isInstance(error) ? error : undefined;
  // Some gateways say 200, and then put an error with its status in the stream.
  const status = Number(call?.statusCode ?? (error as { code?: unknown } | undefined)?.code);
  const detail = messageOf(error).slice(0, MAX_DETAIL).trim();
  const said = detail && ` It said: ${detail}`;

  if (status === 429) {
    const seconds = Number(call?.responseHeaders?.["retry-after"]);
    return {
      kind: "rate-limit",
      message: `The model's rate limit is reached. Retry in ${seconds > 0 ? `${seconds} s` : "a while"}.${said}`,
    };
  }
  if (status === 401 || status === 403)
    return { kind: "key", message: `The key was refused. Check it, and retry.${said}` };
  if (status === 413 || TOO_LONG.test(`${detail} ${call?.responseBody ?? ""}`)) {
    const remedy = "Send a shorter message, start a new chat, or use a model with more room.";
    return {
      kind: "too-long",
      message: `The request is too long for the model, even without the earlier messages. ${remedy}`,
    };
  }
  if (status >= 400) return { kind: "other", message: `The model's server answered ${status}.${said}` };
  if (hasBegun || status === 200) return CUT;
  if (/ended without a finish reason/.test(detail)) {
    return {
      kind: "empty",
      message:
        "The server sent no reply that could be read. Check that it is an OpenAI-compatible endpoint, and retry.",
    };
  }
  if (!call && !(error instanceof TypeError)) return { kind: "other", message: `The request failed: ${detail}` };
  return {
    kind: "unreachable",
    message: `The model could not be reached (${detail}). Check its address, and that it allows requests from this page.`,
  };
}
