import type * as z from "zod";
import { findTypo } from "../../core/nearest.ts";
import { readJson, validate } from "../json-body.ts";
import { Refusal } from "../refusal.ts";
import { memberText } from "./member-text.ts";
import { RunScript } from "./schemas.ts";

const PARAMETER_NAMES = new Map(
  Object.entries({ q: "search", query: "search", per_page: "limit", page_size: "limit", tags: "tag" }),
);

export async function readBody<T extends z.ZodObject>(request: Request | Response, schema: T): Promise<z.infer<T>> {
  const body = await readJson(request);
  if (typeof body === "object" && body !== null) refuseTypos(Object.keys(body), Object.keys(schema.shape));
  return validate(schema, body);
}

/** `json` is the input as it was written. */
export async function readRun(request: Request): Promise<{ json?: string; tags?: string[] }> {
  const bytes = await request.arrayBuffer();
  const { input, tags, ...others } = await readBody(new Response(bytes), RunScript.loose());
  if (input !== undefined) return { json: memberText(new TextDecoder().decode(bytes), "input"), tags };
  const [stray] = Object.keys(others);
  if (stray === undefined) return { tags };
  throw new Refusal(400, `"${stray.slice(0, 100)}" would not reach the script. Put it in "input".`, "input");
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
    if (meant) throw new Refusal(400, `"${key}" is not understood. Did you mean "${meant}"?`, key);
  }
}
