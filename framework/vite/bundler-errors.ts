import { stripVTControlCharacters } from "node:util";
import { normalizePath, type Rolldown } from "vite";
import { type Diagnostic, messageOf } from "../core/diagnostic.ts";
import type { Session } from "./session.ts";

/** Vite names the importer only in its message. */
const UNRESOLVED = /failed to resolve import ".*" from "(.*)"\./;

/** A Vite or Rolldown error as one line about one file, without codes, frames and internal ids. */
export function explainBundlerError(session: Session, error: Rolldown.RolldownError, id: string): Diagnostic {
  const lines = stripVTControlCharacters(messageOf(error)).split("\n");
  const reason = (lines.find((line) => line.trim() && !/failed with \d+ errors?:$/.test(line)) ?? "")
    .replace(/^(\[[^\]]+\]:? ?|\w*Error: )+/, "")
    .replace(/[^\s"']*@seamwork\/[^\s"':]+/g, (match) => session.nameOf(`/${match}`))
    .replaceAll(session.root, "")
    .replaceAll(normalizePath(session.root), "");
  return {
    severity: "error",
    file: session.nameOf(id),
    line: error.loc?.line,
    message: `does not compile: ${reason}`,
    fatal: true,
  };
}

/** Notes each file that a failed build blames. */
export function recordBundlerErrors(session: Session, failure: unknown): void {
  const errors = (failure as { errors?: Rolldown.RolldownError[] }).errors ?? [failure as Rolldown.RolldownError];
  for (const error of errors) {
    // A page's inline style has an id of its own, but only the page can be left out.
    const id = (error.id ?? error.loc?.file ?? UNRESOLVED.exec(messageOf(error))?.[1])?.replace(/\.html\?.*/, ".html");
    if (id && !session.failures.has(id)) session.failures.set(id, explainBundlerError(session, error, id));
  }
}
