import * as z from "zod";
import { messageOf } from "../core/diagnostic.ts";
import { Refusal } from "./refusal.ts";

/** An empty body is an empty object. */
export async function readJson(request: Pick<Request, "arrayBuffer">): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await request.arrayBuffer()).trim() || "{}");
  } catch (error) {
    throw new Refusal(400, `The body is not valid JSON: ${messageOf(error)}`);
  }
}

/** The schema's messages are worded to follow a field's name. */
export function validate<T extends z.ZodType>(schema: T, value: unknown): z.infer<T> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0] as z.core.$ZodIssue;
  const field = z.core.toDotPath(path) || undefined;
  throw new Refusal(400, `${field ? `"${field}"` : "The body"} ${message}.`, field);
}
