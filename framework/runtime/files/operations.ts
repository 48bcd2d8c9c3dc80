import { FileError } from "../../home/errors.ts";
import { assertFewEnough, Budget } from "../../home/files.ts";
import { namesOf, pathOf } from "../../home/paths.ts";
import type { Operation } from "../../home/protocol.ts";
import { toBytes } from "./encodings.ts";
import type { FileChange } from "./types.ts";

const OPERATIONS = ["replace", "append", "prepend", "copy", "move", "delete"];

/** With its paths spelt one way, and its operation named, as hooks get it. */
export function normalized(change: FileChange): FileChange {
  const tidy = (path: string): string => pathOf(namesOf(path), path.endsWith("/"));
  const operation = change?.operation ?? "replace";
  if (!OPERATIONS.includes(operation))
    throw new FileError("invalid", `"${operation}" is not one of ${OPERATIONS.join(", ")}.`);
  if (change?.operation === "copy" || change?.operation === "move") {
    return { ...change, fromPath: tidy(change.fromPath), toPath: tidy(change.toPath) };
  }
  return { ...change, operation, path: tidy((change as { path: string })?.path) } as FileChange;
}

/** What is too large is refused here, before any of it is sent. */
export function toOperations(changes: FileChange[]): Promise<Operation[]> {
  assertFewEnough(changes);
  const budget = new Budget();

  async function toOperation(change: FileChange): Promise<Operation> {
    const conditions = { version: change.version, ifPresent: change.ifPresent };
    if (typeof (change.version ?? "") !== "string")
      throw new FileError("invalid", "A version must be a string or null.");
    if ("fromPath" in change)
      return { ...conditions, type: change.operation, path: change.fromPath, toPath: change.toPath };
    const { path } = change;
    if (change.operation === "delete") return { ...conditions, type: "delete", path };
    if (path.endsWith("/")) {
      if (change.content) throw new FileError("invalid", `${path} is a folder, and cannot have content.`);
      return { ...conditions, type: "folder", path };
    }
    const bytes = await toBytes(path, change.content, change.encoding);
    budget.spend(path, bytes.length);
    return { ...conditions, type: change.operation ?? "replace", path, bytes };
  }
  return Promise.all(changes.map(normalized).map(toOperation));
}
