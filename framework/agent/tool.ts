import { messageOf } from "../core/diagnostic.ts";

const TYPES = {
  string: { name: "a string", fits: (value: unknown) => typeof value === "string" },
  integer: { name: "an integer", fits: Number.isInteger },
  boolean: { name: "true or false", fits: (value: unknown) => typeof value === "boolean" },
  array: { name: "a list", fits: Array.isArray },
  object: { name: "an object", fits: (value: unknown) => typeof value === "object" && !Array.isArray(value) },
};

type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Only `type` is checked. Any other keyword of JSON Schema is for the model to read. */
export type PropertySchema = { type?: keyof typeof TYPES; description: string } & Record<string, Json>;

export interface InputSchema {
  type: "object";
  properties: Record<string, PropertySchema>;
  required: string[];
  [key: string]: unknown;
}

/** What a model may call, in a form that the loop, MCP and WebMCP all take. */
export interface Tool {
  name: string;
  description: string;
  inputSchema: InputSchema;
  /** What else callers write for an argument. The schema offers only its own name. */
  aliases?: Record<string, string[]>;
  isReadOnly?: boolean;
  /** Its result is the answer, and ends the run. */
  isFinal?: boolean;
  /** `input` fits the schema. */
  run(input: never, signal?: AbortSignal): Promise<string> | string;
}

export interface ToolResult {
  text: string;
  isError: boolean;
}

/** A schema of required texts, from their descriptions, and of `optional` arguments of any type. */
export function stringsSchema(
  descriptions: Record<string, string>,
  optional: InputSchema["properties"] = {},
): InputSchema {
  const entries = Object.entries(descriptions).map(([name, description]) => [name, { type: "string", description }]);
  const properties = { ...Object.fromEntries(entries), ...optional };
  return { type: "object", properties, required: Object.keys(descriptions) };
}

function withOwnNames({ aliases = {} }: Tool, given: object): object {
  const input: Record<string, unknown> = { ...given };
  for (const [name, others] of Object.entries(aliases)) for (const other of others) input[name] ??= input[other];
  return input;
}

/** What is wrong with a model's arguments, if anything. */
export function findMisfit(tool: Tool, given: unknown): string | undefined {
  if (typeof given !== "object" || given === null || Array.isArray(given))
    return "The arguments must be a JSON object.";
  const { inputSchema } = tool;
  const input = withOwnNames(tool, given);
  for (const [name, { type }] of Object.entries(inputSchema.properties)) {
    const value: unknown = Reflect.get(input, name) ?? undefined;
    if (value === undefined && !inputSchema.required.includes(name)) continue;
    if (type && (value === undefined || !TYPES[type].fits(value)))
      return `The argument "${name}" must be ${TYPES[type].name}.`;
  }
  return undefined;
}

/** Never rejects: a failure is a result, which the model can act on. */
export async function callTool(tool: Tool, input: unknown, signal?: AbortSignal): Promise<ToolResult> {
  const misfit = findMisfit(tool, input);
  if (misfit) return { text: misfit, isError: true };
  try {
    return { text: await tool.run(withOwnNames(tool, input as object) as never, signal), isError: false };
  } catch (error) {
    return { text: messageOf(error), isError: true };
  }
}

export const finalTool: Tool = {
  name: "final",
  description: "Give your final answer, and end the run.",
  inputSchema: stringsSchema({ input: "The answer, in Markdown" }),
  aliases: { input: ["answer", "result", "message", "text"] },
  isFinal: true,
  run: ({ input }: { input: string }) => input,
};
