// The service `files`: a page's calls, made on the home on this machine.
import * as z from "zod";
import { messageOf } from "../../core/diagnostic.ts";
import { FileError } from "../../home/errors.ts";
import { decodeMessage, encodeMessage, type HomeCalls } from "../../home/protocol.ts";
import type { Bytes } from "../../home/volume.ts";
import { FILE_STATUSES } from "./statuses.ts";

const TYPE = "application/octet-stream";
/** A call of the most files holds a quarter of these. Parsed, each takes many times its bytes in memory. */
const MAX_VALUES = 500_000;
/** A browser logs each failed request, and these are everyday answers. */
const STATUSES = { ...FILE_STATUSES, "not-found": 200, exists: 200, stale: 200 };

const path = z.string();
const flag = z.boolean().optional();
const common = { path, version: z.string().nullish(), ifPresent: flag };
const operation = z.discriminatedUnion("type", [
  z.object({
    ...common,
    type: z.enum(["replace", "append", "prepend"]),
    bytes: z.custom<Bytes>((value) => value instanceof Uint8Array),
  }),
  z.object({ ...common, type: z.enum(["folder", "delete"]) }),
  z.object({ ...common, type: z.enum(["copy", "move"]), toPath: path }),
]);
const schema = z.discriminatedUnion("call", [
  z.object({ call: z.literal("read"), paths: z.array(path), ifPresent: flag }),
  z.object({ call: z.literal("info"), path }),
  z.object({ call: z.literal("list"), path, recursive: flag, endsWith: z.string().optional() }),
  z.object({ call: z.literal("change"), operations: z.array(operation) }),
]);

export async function answerFiles(request: Request, openHome: () => Promise<HomeCalls>): Promise<Response> {
  try {
    const message = await readMessage(request);
    const result = await (await openHome())[message.call](message as never);
    return reply({ result }, 200);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return reply({ error: { code: error.code, message: error.message } }, STATUSES[error.code]);
  }
}

async function readMessage(request: Request): Promise<z.infer<typeof schema>> {
  // Another site's form cannot send this type without asking first.
  if (request.headers.get("content-type") !== TYPE) throw new FileError("invalid", `Send ${TYPE}.`);
  try {
    return schema.parse(decodeMessage(new Uint8Array(await request.arrayBuffer()), assertFewValues));
  } catch (error) {
    throw new FileError(
      "invalid",
      `The call is not valid: ${error instanceof z.ZodError ? z.prettifyError(error).slice(0, 500) : messageOf(error)}`,
    );
  }
}

function assertFewValues(json: string): void {
  if (json.length <= MAX_VALUES) return;
  let values = 0;
  let isInString = false;
  for (let index = 0; index < json.length && values <= MAX_VALUES; index++) {
    const character = json[index];
    if (character === "\\") index++;
    else if (character === '"') isInString = !isInString;
    else if (!isInString && (character === "," || character === "[" || character === "{")) values++;
  }
  if (values > MAX_VALUES) throw new Error(`The message holds more than ${MAX_VALUES} values.`);
}

async function reply(message: unknown, status: number): Promise<Response> {
  const headers = { "content-type": TYPE, "cache-control": "no-store", "x-content-type-options": "nosniff" };
  return new Response(await encodeMessage(message).arrayBuffer(), { status, headers });
}
