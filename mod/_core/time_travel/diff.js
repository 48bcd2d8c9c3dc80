import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from "diff";
import { areEqual, bytesAfter, bytesAt } from "./contents.js";
import { MAX_DIFF_BYTES } from "./format.js";

/** Comparing takes time by the square of this, and the page stands still meanwhile. */
const MAX_CHANGED_LINES = 2000;
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function textOf(bytes) {
  try {
    return bytes.includes(0) ? undefined : utf8.decode(bytes);
  } catch {
    return undefined;
  }
}

async function compare(step, file) {
  const { path, kind, change } = file;
  if (kind === "moved") return { summary: `Moved from ${file.fromPath}.` };
  if (path.endsWith("/")) return { summary: "A folder." };

  const [before, after] = await Promise.all([bytesAt(file.before), bytesAfter(step, file)]);
  const size = after?.length ?? change.size + (change.operation === "replace" ? 0 : before.length);
  const sizes = `${before.length.toLocaleString("en")} bytes before, and ${size.toLocaleString("en")} after.`;
  if (!after || Math.max(before.length, size) > MAX_DIFF_BYTES) return { summary: `Too large to compare: ${sizes}` };
  if (areEqual(before, after)) return { summary: kind === "changed" ? "The content is the same." : "An empty file." };

  const texts = [textOf(before), textOf(after)];
  if (texts.includes(undefined)) return { summary: `Not text: ${sizes}` };
  const patch = structuredPatch(path, path, ...texts, undefined, undefined, {
    context: 3,
    maxEditLength: MAX_CHANGED_LINES,
  });
  return patch ? { patch: formatPatch(patch, FILE_HEADERS_ONLY) } : { summary: `Too many lines differ: ${sizes}` };
}

/** Gives `{patch}` or `{summary}`, and never fails, so that a lost copy spoils only its own file's diff. */
export function diffFile(step, file) {
  return compare(step, file).catch((error) => ({ summary: `It cannot be compared: ${error.message}` }));
}
