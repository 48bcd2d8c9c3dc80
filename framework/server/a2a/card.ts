// An agent's card, as JSON. The SDK's own writer drops empty lists that clients require, and keeps 0.3 for Express.
import type { AgentDefinition } from "../../core/agents.ts";
import type { Call } from "../route.ts";
import { findAgent } from "../tools/find-agent.ts";

export const VERSION_HEADER = "A2A-Version";

export async function answerCard(call: Call): Promise<Response> {
  const agent = await findAgent(call);
  // A client that names no version speaks 0.3.
  const isCurrent = Number.parseFloat(call.request.headers.get(VERSION_HEADER) ?? "") >= 1;
  const card = isCurrent ? currentCard(agent, call) : legacyCard(agent, call);
  return Response.json(card, { headers: { "cache-control": "no-store", vary: VERSION_HEADER } });
}

export function currentCard(agent: AgentDefinition, call: Call): object {
  const security = {
    securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],
  };
  return { ...commonPart(agent, call), ...(hasAccounts(call) && security) };
}

function legacyCard(agent: AgentDefinition, call: Call): object {
  const security = { securitySchemes: { bearer: { type: "http", scheme: "bearer" } }, security: [{ bearer: [] }] };
  return {
    ...commonPart(agent, call),
    url: endpointOf(agent, call),
    preferredTransport: "JSONRPC",
    protocolVersion: "0.3.0",
    ...(hasAccounts(call) && security),
  };
}

function commonPart(agent: AgentDefinition, call: Call): object {
  const url = endpointOf(agent, call);
  return {
    name: agent.name,
    description: agent.description || agent.name,
    version: agent.version ?? "1.0.0",
    supportedInterfaces: ["1.0", "0.3"].map((protocolVersion) => ({
      url,
      protocolBinding: "JSONRPC",
      protocolVersion,
    })),
    capabilities: { streaming: true, pushNotifications: false },
    defaultInputModes: ["text/plain", "application/json"],
    defaultOutputModes: ["text/plain"],
    skills: agent.skills,
  };
}

function hasAccounts({ workspace }: Call): boolean {
  return workspace.host.site().settings.accounts;
}

function endpointOf({ id }: AgentDefinition, { request, workspace }: Call): string {
  const { base, settings } = workspace.host.site();
  return new URL(`${base}agents/${encodeURIComponent(id)}/a2a`, settings.origin ?? request.url).href;
}
