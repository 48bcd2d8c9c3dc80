// A2A's JSON-RPC binding over Fetch's requests. The SDK has its own only for Express.
import { AgentCard } from "@a2a-js/sdk";
import { isLegacyJsonRpcMethod } from "@a2a-js/sdk/compat/v0_3";
import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import { A2A_ERROR_CODE, ContentTypeNotSupportedError } from "@a2a-js/sdk/errors";
import { JsonRpcTransportHandler, ServerCallContext, validateVersion } from "@a2a-js/sdk/server";
import { quoteLongNumbers } from "../../core/long-numbers.ts";
import type { Call } from "../route.ts";
import { findAgent } from "../tools/find-agent.ts";
import { currentCard, VERSION_HEADER } from "./card.ts";
import { Desk } from "./desk.ts";
import { toEventStream } from "./event-stream.ts";
import { AgentHandler } from "./handler.ts";
import { readParams } from "./params.ts";

const NO_STORE = { headers: { "cache-control": "no-store" } };

/** A long number in a message's data reaches the model with all its digits. */
async function readBody(request: Request): Promise<Record<string, unknown> | null> {
  return JSON.parse(quoteLongNumbers(await request.text()));
}

export async function answerRpc(call: Call): Promise<Response> {
  const { request, workspace } = call;
  const agent = await findAgent(call);
  const body = await readBody(request).catch(() => undefined);
  const failure = (error: object): object => ({ jsonrpc: "2.0", id: body?.id ?? null, error });
  const refuse = (error: object): Response => Response.json(failure(error), NO_STORE);
  if (body === undefined) return refuse({ code: A2A_ERROR_CODE.PARSE_ERROR, message: "The body is not JSON." });
  if (body?.jsonrpc !== "2.0" || typeof body.method !== "string") {
    const message = 'The body must be one JSON-RPC request, with "jsonrpc": "2.0" and a "method".';
    return refuse({ code: A2A_ERROR_CODE.INVALID_REQUEST, message });
  }

  // The two versions share no method's name, so a caller may leave out the header.
  const isLegacy = isLegacyJsonRpcMethod(body.method);
  const toError = isLegacy
    ? LegacyJsonRpcTransportHandler.mapToLegacyJSONRPCError
    : JsonRpcTransportHandler.mapToJSONRPCError;
  try {
    // Another site's form cannot send such a type without asking first.
    if (!/^application\/(a2a\+)?json\b/i.test(request.headers.get("content-type") ?? ""))
      throw new ContentTypeNotSupportedError("Send the content type application/json.");
    const card = AgentCard.fromJSON(currentCard(agent, call));
    const requestedVersion = request.headers.get(VERSION_HEADER)?.split(".", 2).join(".") || (isLegacy ? "0.3" : "1.0");
    validateVersion(requestedVersion, card, "JSONRPC");
    const params = readParams(body.params, isLegacy);

    const handler = new AgentHandler(card, agent, await workspace.keep("a2a", () => new Desk(workspace)));
    const transport = new (isLegacy ? LegacyJsonRpcTransportHandler : JsonRpcTransportHandler)(handler);
    const answer = await transport.handle({ ...body, params }, new ServerCallContext({ requestedVersion }));
    if (!(Symbol.asyncIterator in answer)) return Response.json(answer, NO_STORE);
    return await toEventStream(answer, (error) => failure(toError(error)));
  } catch (error) {
    return refuse(toError(error));
  }
}
