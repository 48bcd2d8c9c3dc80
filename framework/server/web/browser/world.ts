// Calls the code of `space.browser` in a page.
import fs from "node:fs";
import path from "node:path";
import type { CDPSession } from "playwright-core";
import { PACKAGE_ROOT } from "../../../compiler/package-root.ts";

/** It declares `inPage`. */
const BUNDLE = fs.readFileSync(path.join(PACKAGE_ROOT, "dist/server/web/browser/in-page.bundle.js"), "utf8");
const HANDLER_EVENT = JSON.stringify("seamwork-has-onclick");
// Not a name, which an element's id could take.
const ATTACHED = 'globalThis[Symbol.for("seamwork")]';

/** For the page's own world. */
const ANNOUNCE_HANDLERS = `(function announce(root) {
  for (const element of root.querySelectorAll("*")) {
    if (element.onclick) element.dispatchEvent(new Event(${HANDLER_EVENT}, { composed: true }));
    if (element.shadowRoot) announce(element.shadowRoot);
  }
})(document)`;

export type Method = "read" | "dom" | "shows" | "click" | "submit" | "type" | "select" | "scroll";

/** A session never gives a number twice, so an old ref cannot hit a new element. */
export interface RefCounter {
  next: number;
}

/** The document was left during the call. */
export class DocumentGone extends Error {}

interface Outcome {
  value?: unknown;
  error?: string;
  nextRef: number;
}

export async function callInPage(cdp: CDPSession, refs: RefCounter, method: Method, args: unknown[]): Promise<unknown> {
  const { frameTree } = await cdp.send("Page.getFrameTree");
  // Within one document, the same name gives the same world.
  const world = await cdp.send("Page.createIsolatedWorld", { frameId: frameTree.frame.id, worldName: "seamwork" });
  const contextId = world.executionContextId;

  await evaluate(
    cdp,
    contextId,
    `void (${ATTACHED} ??= (() => { ${BUNDLE}\n return inPage.attach(${refs.next}, ${HANDLER_EVENT}); })())`,
  );
  // If the page's scripts break this, they only hide their own controls.
  if (method === "read") await cdp.send("Runtime.evaluate", { expression: ANNOUNCE_HANDLERS });
  const call = `${ATTACHED}("${method}", ${JSON.stringify(args)})`;
  const { value, error, nextRef } = (await evaluate(cdp, contextId, call)) as Outcome;
  refs.next = Math.max(refs.next, nextRef);
  if (error !== undefined) throw new Error(error);
  return value;
}

async function evaluate(cdp: CDPSession, contextId: number, expression: string): Promise<unknown> {
  const options = { contextId, expression, awaitPromise: true, returnByValue: true, userGesture: true };
  const { result, exceptionDetails } = await cdp.send("Runtime.evaluate", options).catch((cause: unknown) => {
    throw new DocumentGone("The page changed during the step. Read it again.", { cause });
  });
  if (exceptionDetails) throw new Error(`The page cannot be read: ${result.description ?? exceptionDetails.text}`);
  return result.value;
}
