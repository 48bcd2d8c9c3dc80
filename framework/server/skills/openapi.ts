import * as z from "zod";
import type { Site } from "../../compiler/site.ts";
import {
  ContextQuery,
  CopySkill,
  CreateSkill,
  Failure,
  ListQuery,
  RunResult,
  RunScript,
  Skill,
  SkillList,
  UpdateSkill,
} from "./schemas.ts";

type Json = Record<string, unknown>;

const SCHEMAS = { CreateSkill, UpdateSkill, CopySkill, RunScript, Skill, SkillList, RunResult, Failure };
type Name = keyof typeof SCHEMAS;

const FAILURES = {
  400: "The request is not valid.",
  403: "The skill is read-only, or its gate is shut.",
  404: "There is no such skill or script.",
  409: "The name is taken, or the skill's files stand in the way.",
  412: "The skill has been changed since it was read.",
  413: "Something is too large.",
  429: "Too many runs are waiting.",
  503: "The server has no sandbox, or no such interpreter.",
};

interface Operation {
  summary: string;
  parameters?: Json[];
  body?: Name;
  reply: [status: number, schema?: Name];
  failures: (keyof typeof FAILURES)[];
}

function jsonSchemaOf(schema: z.ZodType): Json {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

function contentOf(name: Name): Json {
  return { content: { "application/json": { schema: { $ref: `#/components/schemas/${name}` } } } };
}

function inQuery(schema: z.ZodObject): Json[] {
  const properties = jsonSchemaOf(schema).properties as Record<string, Json>;
  return Object.entries(properties).map(([name, { description, ...rest }]) => ({
    name,
    in: "query",
    description,
    schema: rest,
  }));
}

function inPath(name: string): Json {
  return { name, in: "path", required: true, schema: { type: "string" } };
}

function operation(
  operationId: string,
  { summary, parameters, body, reply: [status, schema], failures }: Operation,
): Json {
  const refusals = failures.map((each) => [each, { description: FAILURES[each], ...contentOf("Failure") }]);
  return {
    operationId,
    summary,
    parameters,
    requestBody: body && { required: body === "CreateSkill", ...contentOf(body) },
    responses: { [status]: { description: "Done", ...(schema && contentOf(schema)) }, ...Object.fromEntries(refusals) },
  };
}

const ID = inPath("skill_id");
const IF_MATCH = { name: "If-Match", in: "header", description: "The ETag of a GET", schema: { type: "string" } };

const PATHS = {
  "/v1/skills": {
    get: operation("listSkills", {
      summary: "List own, group, system and public skills",
      parameters: inQuery(ListQuery),
      reply: [200, "SkillList"],
      failures: [400],
    }),
    post: operation("createSkill", {
      summary: "Create a skill in the caller's home",
      body: "CreateSkill",
      reply: [201, "Skill"],
      failures: [400, 409, 413],
    }),
  },
  "/v1/skills/{skill_id}": {
    get: operation("getSkill", {
      summary: "Get a skill with its content and scripts",
      parameters: [ID, ...inQuery(ContextQuery)],
      reply: [200, "Skill"],
      failures: [404],
    }),
    put: operation("updateSkill", {
      summary: "Change the fields that are sent",
      parameters: [ID, IF_MATCH],
      body: "UpdateSkill",
      reply: [200, "Skill"],
      failures: [400, 403, 404, 409, 412, 413],
    }),
    delete: operation("deleteSkill", {
      summary: "Delete a skill and its files",
      parameters: [ID, IF_MATCH],
      reply: [204],
      failures: [403, 404, 412],
    }),
  },
  "/v1/skills/{skill_id}/copy": {
    post: operation("copySkill", {
      summary: "Copy a skill to the caller's home",
      parameters: [ID],
      body: "CopySkill",
      reply: [201, "Skill"],
      failures: [400, 404, 409, 413],
    }),
  },
  "/v1/skills/{skill_id}/scripts/{script_id}/run": {
    post: operation("runScript", {
      summary: "Run a script in the sandbox",
      parameters: [ID, inPath("script_id")],
      body: "RunScript",
      reply: [200, "RunResult"],
      failures: [400, 403, 404, 409, 413, 429, 503],
    }),
  },
};

export function openApiOf({ base, settings }: Site): Json {
  return {
    openapi: "3.1.0",
    info: { title: "Seamwork skills API", version: "1" },
    servers: [{ url: base.replace(/(?<=.)\/$/, "") }],
    paths: PATHS,
    components: {
      schemas: Object.fromEntries(Object.entries(SCHEMAS).map(([name, schema]) => [name, jsonSchemaOf(schema)])),
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
    security: settings.accounts ? [{ token: [] }] : [],
  };
}
