// Lays personal layers over one version of the app, for `server/layers/overlay-pool.ts`. A layer that is slow, or
// that ends the parser, then stalls no request.
import { formatDiagnostic, messageOf } from "../../core/diagnostic.ts";
import { canonicalPath } from "../../core/paths.ts";
import { loadApp } from "../app.ts";
import { check } from "../checks/index.ts";
import { createModels, type Model, type Models } from "../model.ts";
import { isPersonal } from "../references.ts";
import { type Bundle, linkerOver } from "./bundle.ts";
import { type Overlay, type OverlayRequest, Overlays } from "./overlay.ts";

const MAX_UNCHECKED = 8;

/** `check` prints the mistakes in one overlay that was made here, and is answered with whether there are more to do. */
export type OverlayMessage = Bundle | OverlayRequest | "check";
export type OverlayReply = { result?: Overlay | boolean; failure?: string };

const unchecked = new Map<string, Model>();
let overlays: Overlays;
let shared: Models;

function load(bundle: Bundle): undefined {
  shared = createModels(loadApp(bundle.options));
  const linkerFor = (model: Model) => linkerOver(bundle, model);
  overlays = new Overlays({ ...bundle, model: shared[0], data: bundle.options.data as string, linkerFor });
}

function create(request: OverlayRequest): Overlay {
  const { overlay, model } = overlays.create(request);
  unchecked.set(request.layers.map(({ folder }) => folder).join(" + "), model);
  for (const folders of [...unchecked.keys()].slice(0, -MAX_UNCHECKED)) unchecked.delete(folders);
  return overlay;
}

function checkNext(): boolean {
  const [folders, model] = unchecked.entries().next().value ?? [];
  if (folders === undefined || !model) return false;
  unchecked.delete(folders);
  const [, ...smaller] = shared;
  for (const finding of check([model, ...smaller]))
    if (isPersonal(model, canonicalPath(finding.file))) console.error(`${formatDiagnostic(finding)} (${folders})`);
  return unchecked.size > 0;
}

function answer(message: OverlayMessage): OverlayReply["result"] {
  if (message === "check") return checkNext();
  return "layers" in message ? create(message) : load(message);
}

process.once("disconnect", () => process.exit());
process.on("message", (message: OverlayMessage) => {
  try {
    process.send?.({ result: answer(message) } satisfies OverlayReply);
  } catch (error) {
    process.send?.({ failure: messageOf(error) } satisfies OverlayReply);
  }
});
