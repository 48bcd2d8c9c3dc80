import type { Context } from "hono";
import * as z from "zod";
import { didYouMean } from "../../core/nearest.ts";
import { readJson, validate } from "../json-body.ts";
import { Refusal } from "../refusal.ts";

export const text = z.string({ error: ({ input }) => (input === undefined ? "is missing" : "must be text") });
export const flag = z.boolean("must be true or false");

/** A key that is not known is refused, since a misspelt `isAdmin: false` must not pass for done. */
export async function readBody<Shape extends z.ZodRawShape>(context: Context, shape: Shape) {
  const body = await readJson(context.req.raw);
  const keys = Object.keys(shape);
  const isObject = typeof body === "object" && body !== null && !Array.isArray(body);
  const unknown = isObject
    ? Object.keys(body)
        .find((key) => !keys.includes(key))
        ?.slice(0, 80)
    : undefined;
  if (unknown !== undefined)
    throw new Refusal(400, `"${unknown}" is not a field.${didYouMean(unknown, keys)}`, unknown);
  return validate(z.object(shape, "must be a JSON object"), body);
}
