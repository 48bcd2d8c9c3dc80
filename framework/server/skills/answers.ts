// The service `skills_api`.
import { FileError } from "../../home/errors.ts";
import { FILE_STATUSES } from "../files/statuses.ts";
import { Refusal, toResponse } from "../refusal.ts";
import type { Call } from "../route.ts";
import { deleteSkill, type Target, updateSkill } from "./change.ts";
import { copySkill, createSkill } from "./create.ts";
import { readBody, readQuery } from "./input.ts";
import { listSkills } from "./list.ts";
import { findEntry } from "./listing.ts";
import { etagOf, judgeBy, readRecord } from "./records.ts";
import { ContextQuery, CopySkill, CreateSkill, type SkillRecord, UpdateSkill } from "./schemas.ts";

/** A reply may hold another person's text, so nothing in one can run, and no shared cache keeps it. */
const HEADERS = {
  "cache-control": "private, no-cache",
  "content-security-policy": "sandbox",
  "x-content-type-options": "nosniff",
};

/** The caller has named no file or version, so a fault in one is the state of the home, and not of the request. */
const STATUSES = { ...FILE_STATUSES, stale: 409, invalid: 409, unavailable: 503 };

const ANSWERS = {
  list: listSkills,
  get: sendSkill,
  create: async (call) => created(call, await createSkill(call.workspace, await readBody(call.request, CreateSkill))),

  async copy(call) {
    const original = await findEntry(call.workspace, idOf(call), { orName: true });
    const { name } = await readBody(call.request, CopySkill);
    return created(call, await copySkill(call.workspace, original, name));
  },

  async update(call) {
    await updateSkill(targetOf(call), await readBody(call.request, UpdateSkill));
    return sendSkill(call);
  },

  async delete(call) {
    await deleteSkill(targetOf(call));
    return new Response(null, { status: 204 });
  },

  run: async (call) => Response.json(await (await import("./run.ts")).runScript(call)),
  describe: async ({ workspace }) => Response.json((await import("./openapi.ts")).openApiOf(workspace.host.site())),
  async unknown() {
    throw new Refusal(404, "There is no such address. Under a skill, POST takes /scripts/{script_id}/run and /copy.");
  },
} satisfies Record<string, (call: Call) => Promise<Response>>;

export type Action = keyof typeof ANSWERS;

export async function answerSkills(action: Action, call: Call): Promise<Response> {
  const response = await ANSWERS[action](call).catch((error) => toResponse(asRefusal(error)));
  for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
  return response;
}

function asRefusal(error: unknown): unknown {
  return error instanceof FileError ? new Refusal(STATUSES[error.code], error.message) : error;
}

function idOf({ params }: Call): string {
  return params.id as string;
}

function targetOf(call: Call): Target {
  return { workspace: call.workspace, id: idOf(call), ifMatch: call.context.req.header("if-match") };
}

async function sendSkill(call: Call): Promise<Response> {
  const { context_tags: tags } = readQuery(call.request, ContextQuery);
  const entry = await findEntry(call.workspace, idOf(call), { orName: true });
  const record = readRecord(entry, judgeBy(tags ?? (await call.workspace.tags())));
  return Response.json(record, { headers: { etag: etagOf(record) } });
}

function created({ workspace }: Call, record: SkillRecord): Response {
  const location = `${workspace.host.site().base}v1/skills/${record.id}`;
  return Response.json(record, { status: 201, headers: { etag: etagOf(record), location } });
}
