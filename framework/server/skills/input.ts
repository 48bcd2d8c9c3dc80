import * as z from "zod";
import { messageOf } from "../../core/diagnostic.ts";
import { findTypo } from "../../core/nearest.ts";
import { ApiError } from "./errors.ts";

const PARAMETER_NAMES = new Map(
  Object.entries({ q: "search", query: "search", per_page: "limit", page_size: "limit", tags: "tag" }),
);

/** An empty body is an empty object. */
export async function readBody<T extends z.ZodObject>(request: Request, schema: T): Promise<z.infer<T>> {
  let body: unknown;
  try {
    body = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await request.arrayBuffer()).trim() || "{}");
  } catch (error) {
    throw new ApiError(400, `The body is not valid JSON: ${messageOf(error)}`);
  }
  if (typeof body === "object" && body !== null) refuseTypos(Object.keys(body), Object.keys(schema.shape));
  return validate(schema, body);
}

/** An empty parameter counts as none, except that no tags are a context too. */
export function readQuery<T extends z.ZodObject>(request: Request, schema: T): z.infer<T> {
  const given = [...new URL(request.url).searchParams].filter(([key, value]) => value || key === "context_tags");
  return validate(schema, Object.fromEntries(given.map(([key, value]) => [PARAMETER_NAMES.get(key) ?? key, value])));
}

/** Other keys are passed over, so that a record can be sent back as it came. */
function refuseTypos(keys: string[], known: string[]): void {
  const absent = known.filter((key) => !keys.includes(key));
  for (const key of keys.slice(0, 100).filter((each) => !known.includes(each))) {
    const meant = findTypo(key, absent);
    if (meant) throw new ApiError(400, `"${key}" is not understood. Did you mean "${meant}"?`, key);
  }
}

function validate<T extends z.ZodType>(schema: T, value: unknown): z.infer<T> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0] as z.core.$ZodIssue;
  const field = z.core.toDotPath(path) || undefined;
  throw new ApiError(400, `${field ? `"${field}"` : "The body"} ${message}.`, field);
}
