import * as z from "zod";
import { paperFields, parse } from "../fields.js";

const MAX_COLUMNS = 20;
const MAX_CHARACTERS = 2_000_000;

const text = z.union([z.string(), z.number()], { error: "expected a string or a number" }).transform(String);
const heading = text.refine((value) => value.trim() !== "", "must not be empty");
const cell = z.union([text, z.boolean().transform(String), z.null().transform(() => "")], {
  error: "expected a string, a number, a boolean or null",
});
const row = z.array(cell).min(1).max(MAX_COLUMNS);

const block = (type, fields) => z.strictObject({ type: z.literal(type), ...fields });

const table = block("table", {
  head: row.optional(),
  rows: z.array(row),
  align: z.array(z.enum(["left", "center", "right"])).optional(),
}).superRefine(({ head, rows, align }, context) => {
  const count = (head ?? rows[0])?.length;
  if (!count) return context.addIssue({ code: "custom", message: "a table needs a head or a row" });
  const lists = [...rows.map((cells, index) => [cells, ["rows", index]]), [align, ["align"]]];
  for (const [list, path] of lists.filter(([each]) => each && each.length !== count)) {
    context.addIssue({ code: "custom", path, message: `has ${list.length} entries, for ${count} columns` });
  }
});

const BLOCKS = [
  block("paragraph", { text }),
  block("heading", { text: heading }),
  block("list", { items: z.array(text), ordered: z.boolean().default(false) }),
  table,
  block("code", { text }),
  block("image", {
    src: z.union([z.string().min(1), z.instanceof(Blob)], { error: "expected an address, a ~/ path or a Blob" }),
    caption: text.optional(),
    width: z.number().min(1).optional(),
  }),
];
const TYPES = BLOCKS.map(({ shape }) => shape.type.value).join(", ");

const anyBlock = z.preprocess(
  (value) => (typeof value === "string" ? { type: "paragraph", text: value } : value),
  z.discriminatedUnion("type", BLOCKS, { error: `expected a string, or an object whose type is one of: ${TYPES}` }),
);

const section = z.strictObject({
  heading: heading.optional(),
  newPage: z.boolean().default(false),
  blocks: z.array(anyBlock).default([]),
});

const schema = z.strictObject({
  title: heading,
  subtitle: text.optional(),
  sections: z.array(section),
  ...paperFields,
});

export function parseReport(value) {
  const report = parse(schema, value, "report");
  const { length } = JSON.stringify(report, (key, inner) => (key === "src" ? undefined : inner));
  if (length > MAX_CHARACTERS) throw new RangeError(`A report may have ${MAX_CHARACTERS} characters. Split it.`);
  return report;
}
