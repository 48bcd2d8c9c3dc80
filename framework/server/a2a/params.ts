// The SDK reads a request's parameters without a look at their shape, and would call a slip an internal error.
import { RequestMalformedError } from "@a2a-js/sdk/errors";
import * as z from "zod";
import { messageOf } from "../../core/diagnostic.ts";
import { validate } from "../json-body.ts";

const OBJECT = "must be a JSON object";
const WHOLE = "must be a whole number";
const text = z.string("must be text").nullish();
/** Python's clients send `null` for what is not set, which the SDK would take for 0 or for a value. */
const unlessNull = <T extends z.ZodType>(schema: T) => schema.nullish().transform((value) => value ?? undefined);
const historyLength = unlessNull(z.coerce.number(WHOLE).int(WHOLE));

const part = z.looseObject({ text, raw: text }, OBJECT);
/** The SDK asks only whether `bytes` is there. */
const legacyFile = z
  .looseObject({ bytes: text }, OBJECT)
  .transform(({ bytes, ...others }) => (typeof bytes === "string" ? { bytes, ...others } : others));
/** Clients from before 0.3 say `type`, or nothing. */
const legacyPart = part
  .transform((given) => ({ ...given, kind: given.kind ?? ["text", "data", "file"].find((key) => key in given) }))
  .pipe(
    z.discriminatedUnion(
      "kind",
      [z.looseObject({ kind: z.enum(["text", "data"]) }), z.looseObject({ kind: z.literal("file"), file: legacyFile })],
      "must be text, data or file",
    ),
  );

/** Servers of 0.3 wait for the task unless `blocking` is false. The SDK would not, once there is any configuration. */
const configuration = z.looseObject(
  {
    historyLength,
    blocking: z
      .boolean("must be true or false")
      .nullish()
      .transform((given) => given ?? true),
  },
  OBJECT,
);

function paramsWith(each: z.ZodType) {
  const parts = z.array(each, "must be a list");
  const message = z.looseObject({ messageId: text, contextId: text, taskId: text, parts }, OBJECT);
  // The card names no tenant. Under one, the SDK would look for a running task in the wrong place.
  const tenant = z
    .unknown()
    .optional()
    .transform(() => undefined);
  const fields = {
    id: text,
    message: message.optional(),
    configuration: configuration.nullish(),
    historyLength,
    tenant,
  };
  return z.object({ params: z.looseObject(fields, OBJECT) });
}

const CURRENT = paramsWith(part);
const LEGACY = paramsWith(legacyPart);

/** Throws the protocol's error, which names the field. */
export function readParams(params: unknown, isLegacy: boolean): object {
  try {
    return validate(isLegacy ? LEGACY : CURRENT, { params: params ?? {} }).params;
  } catch (error) {
    throw new RequestMalformedError(messageOf(error));
  }
}
