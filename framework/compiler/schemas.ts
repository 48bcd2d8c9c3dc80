// What the schemas of the config files share.
import * as z from "zod";
import { didYouMean } from "../core/nearest.ts";
import { Unreadable } from "./errors.ts";
import type { Yaml } from "./yaml.ts";

export const A_MAP = "must be a map of keys and values";

export const text = z.string("must be text").min(1, "must not be empty");

/** A key with nothing after it, as when its items are commented out, is `null`. */
export function listOf<Item extends z.ZodType>(item: Item, description = "") {
  return z
    .array(item, "must be a list, such as [a, b]")
    .nullish()
    .describe(description)
    .transform((items) => items ?? []);
}

/** A map that takes no other keys, and may be absent or empty. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const keys = Object.keys(shape);
  const error = (issue: z.core.$ZodRawIssue): string =>
    issue.code === "unrecognized_keys" ? `is not a key.${didYouMean(issue.keys[0] as string, keys)}` : A_MAP;
  return z.preprocess((value) => value ?? {}, z.strictObject(shape, { error }));
}

/** Throws `Unreadable` at the line of the first mistake. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  { value, lineOf }: Pick<Yaml, "value" | "lineOf">,
): z.infer<Schema> {
  const result = schema.safeParse(value ?? {});
  if (result.success) return result.data;

  const { issues } = result.error;
  // A misspelt key is the cause of the missing one.
  const issue = (issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]) as z.core.$ZodIssue;
  const keys = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0] as string] : issue.path;
  const subject = keys.length > 0 ? `"${keys.join(".").replace(/\.(\d+)(?=\.|$)/g, "[$1]")}"` : "the file";
  throw new Unreadable(`${subject} ${issue.message}`, lineOf(keys));
}
