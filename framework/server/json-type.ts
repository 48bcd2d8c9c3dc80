import { Refusal } from "./refusal.ts";

/** Another site's form cannot send this type without asking first. */
export function assertJsonType({ headers }: Request): void {
  if (!headers.get("content-type")?.startsWith("application/json")) throw new Refusal(415, "Send application/json.");
}
