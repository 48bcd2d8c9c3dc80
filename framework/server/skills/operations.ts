import type { Operation } from "../../home/protocol.ts";
import { Refusal } from "../refusal.ts";
import { MAX_TEXT_BYTES } from "./schemas.ts";

/** Writes a text that the catalog and the API can read again. `field` is the one to blame if it is too large. */
export function writing(path: string, text: string, field: string, version?: string | null): Operation {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new Refusal(413, `"${field}" is too large: its file may have at most 1 MB.`, field);
  }
  return { type: "replace", path, bytes, version };
}
