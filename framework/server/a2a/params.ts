// The SDK reads a request's parameters without a look at their shape, and would call a slip an internal error.
import { RequestMalformedError } from "@a2a-js/sdk/errors";
import * as z from "zod";
import { messageOf } from "../../core/diagnostic.ts";
import { validate } from "../json-body.ts";

const OBJECT = "must be a JSON object";
const text = z.string("must be text").nullish();

const part = z.looseObject({ text, raw: text }, OBJECT);
/** Clients from before 0.3 say `type`, or nothing. */
const legacyPart = part
  .transform((given) => ({ ...given, kind: given.kind ?? ["text", "data", "file"].find((key) => key in given) }))
  .pipe(
    z.discriminatedUnion(
      "kind",
      [
        z.looseObject({ kind: z.enum(["text", "data"]) }),
        z.looseObject({ kind: z.literal("file"), file: z.looseObject({ bytes: text }, OBJECT) }),
      ],
      "must be text, data or file",
    ),
  );

function paramsWith(each: z.ZodType) {
  const parts = z.array(each, "must be a list");
  const message = z.looseObject({ messageId: text, contextId: text, taskId: text, parts }, OBJECT);
  // The card names no tenant. Under one, the SDK would look for a running task in the wrong place.
  const tenant = z
    .unknown()
    .optional()
    .transform(() => undefined);
  return z.object({ params: z.looseObject({ id: text, message: message.optional(), tenant }, OBJECT) });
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
