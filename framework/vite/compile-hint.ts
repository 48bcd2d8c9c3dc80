import type { Rolldown } from "vite";
import { parseId } from "./ids.ts";

const MANY_SCRIPTS = 100;
const SMALL_CHARACTERS = 2000;

/**
 * Each dormant script is a function, which Chromium would compile on the main thread at its first call. This comment
 * has it compile them while the chunk arrives. With large scripts, most of that work would be wasted.
 */
export function compileHintFor({ modules }: Rolldown.RenderedChunk): string {
  const scripts = Object.keys(modules).filter(parseId).length;
  if (scripts < MANY_SCRIPTS) return "";
  const characters = Object.values(modules).reduce((sum, { renderedLength }) => sum + renderedLength, 0);
  return characters <= scripts * SMALL_CHARACTERS ? "//# allFunctionsCalledOnLoad" : "";
}
