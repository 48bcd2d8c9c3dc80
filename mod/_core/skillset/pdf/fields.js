import * as z from "zod";

/** What both kinds of document may say of their paper. */
export const paperFields = {
  pageSize: z.enum(["a4", "letter"]).default("a4"),
  landscape: z.boolean().default(false),
  margin: z.number().min(0).max(144).default(54),
  pageNumbers: z.boolean().default(true),
};

/** Gives the value with its defaults, or throws an error that names each faulty field. */
export function parse(schema, value, name) {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => `${z.core.toDotPath([name, ...path])}: ${message}`);
  throw new TypeError(`No PDF was made.\n${faults.slice(0, 10).join("\n")}`);
}
