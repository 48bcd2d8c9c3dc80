// What a file held before and after a step.
import { writtenPath } from "./format.js";

const NOTHING = new Uint8Array();
const writtenByStep = new WeakMap();

export async function bytesAt(path) {
  return path ? (await space.api.fileRead(path, "bytes")).content : NOTHING;
}

/** Gives nothing for a write that was too large to keep twice. */
export async function bytesAfter(step, file) {
  if (file.kind === "deleted" || file.after) return bytesAt(file.after);
  const { operation, offset, size } = file.change;
  if (offset === undefined) return undefined;

  if (!writtenByStep.has(step)) writtenByStep.set(step, bytesAt(writtenPath(step.id)));
  const written = (await writtenByStep.get(step)).subarray(offset, offset + size);
  if (written.length !== size) throw new Error(`${writtenPath(step.id)} is cut short.`);
  if (operation === "replace") return written;
  const before = await bytesAt(file.before);
  return new Uint8Array(await new Blob(operation === "append" ? [before, written] : [written, before]).arrayBuffer());
}

export function areEqual(one, other) {
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}
