import { labelOf, type PersonalLayer } from "../../compiler/data-folder.ts";
import { toDiagnostic } from "../../compiler/errors.ts";
import type { OverlayRequest } from "../../compiler/overlay/overlay.ts";
import type { Site } from "../../compiler/site.ts";
import { type Diagnostic, formatDiagnostic } from "../../core/diagnostic.ts";

/**
 * Whatever a layer holds, its owner must get an app, or they could not mend it. So the top layer is left out until
 * the rest compiles, and the page says so. `shared` is what remains if nothing does.
 */
export async function compileWhatWill(
  all: readonly PersonalLayer[],
  shared: Site,
  compile: (request: OverlayRequest) => Promise<Site>,
): Promise<Site> {
  const notices: Diagnostic[] = [];
  for (let count = all.length; count >= 0; count--) {
    const layers = all.slice(0, count);
    try {
      return await compile({ layers, notices });
    } catch (error) {
      const top = layers.at(-1);
      if (!top) break;
      const notice = toDiagnostic(labelOf(top), "is left out", error);
      console.error(`${formatDiagnostic(notice)} (${top.folder})`);
      notices.push(notice);
    }
  }
  return shared;
}
