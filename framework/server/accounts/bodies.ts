import type { Context } from "hono";
import * as z from "zod";
import { didYouMean } from "../../core/nearest.ts";
import { AccountError } from "./errors.ts";

export const text = z.string({ error: ({ input }) => (input === undefined ? "is missing" : "must be text") });
export const flag = z.boolean("must be true or false");

/** A key that is not known is refused, since a misspelt `isAdmin: false` must not pass for done. */
export async function readBody<Shape extends z.ZodRawShape>(context: Context, shape: Shape) {
  const body = await context.req.text().catch(() => "");
  let value: unknown;
  try {
    value = JSON.parse(body || "{}");
  } catch {
    throw new AccountError(400, "The body must be JSON.");
  }
  const result = z.strictObject(shape).safeParse(value);
  if (result.success) return result.data;

  const { issues } = result.error;
  const unknown = issues.find((issue) => issue.code === "unrecognized_keys")?.keys[0]?.slice(0, 80);
  if (unknown !== undefined)
    throw new AccountError(400, `"${unknown}" is not a field.${didYouMean(unknown, Object.keys(shape))}`, {
      field: unknown,
    });
  const { path, message } = issues[0] as z.core.$ZodIssue;
  const field = path.join(".");
  throw field
    ? new AccountError(400, `"${field}" ${message}.`, { field })
    : new AccountError(400, "The body must be a JSON object.");
}
