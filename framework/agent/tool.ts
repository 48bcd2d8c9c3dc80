import { messageOf } from "../core/diagnostic.ts";

export interface InputSchema {
  type: "object";
  properties: Record<string, { type: "string" | "integer"; description: string }>;
  required: string[];
  [key: string]: unknown;
}

/** What a model may call, in a form that the loop, MCP and WebMCP all take. */
export interface Tool {
  name: string;
  description: string;
  inputSchema: InputSchema;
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

/** A schema of required texts, from their descriptions. */
export function stringsSchema(descriptions: Record<string, string>): InputSchema {
  const entries = Object.entries(descriptions).map(([name, description]) => [name, { type: "string", description }]);
  return { type: "object", properties: Object.fromEntries(entries), required: Object.keys(descriptions) };
}

/** What is wrong with a model's arguments, if anything. */
export function findMisfit({ inputSchema }: Tool, input: unknown): string | undefined {
  if (typeof input !== "object" || input === null || Array.isArray(input))
    return "The arguments must be a JSON object.";
  for (const [name, { type }] of Object.entries(inputSchema.properties)) {
    const value: unknown = Reflect.get(input, name) ?? undefined;
    if (value === undefined && !inputSchema.required.includes(name)) continue;
    const fits = type === "string" ? typeof value === "string" : Number.isInteger(value);
    if (!fits) return `The argument "${name}" must be ${type === "string" ? "a string" : "an integer"}.`;
  }
  return undefined;
}

/** Never rejects: a failure is a result, which the model can act on. */
export async function callTool(tool: Tool, input: unknown, signal?: AbortSignal): Promise<ToolResult> {
  const misfit = findMisfit(tool, input);
  if (misfit) return { text: misfit, isError: true };
  try {
    return { text: await tool.run(input as never, signal), isError: false };
  } catch (error) {
    return { text: messageOf(error), isError: true };
  }
}

export const finalTool: Tool = {
  name: "final",
  description: "Give your final answer, and end the run.",
  inputSchema: stringsSchema({ input: "The answer, in Markdown" }),
  isFinal: true,
  run: ({ input }: { input: string }) => input,
};
