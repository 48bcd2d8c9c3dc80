import { labelOf, type PersonalLayer } from "../../compiler/data-folder.ts";
import { toDiagnostic } from "../../compiler/errors.ts";
import type { OverlayRequest } from "../../compiler/overlay/overlay.ts";
import type { Site } from "../../compiler/site.ts";
import { type Diagnostic, formatDiagnostic } from "../../core/diagnostic.ts";

/**
 * Whatever a layer holds, its owner must get an app, or they could not mend it. So where the layers fail together,
 * each is tried in turn, and the page names those that are left out. `shared` is what remains if nothing compiles.
 */
export async function compileWhatWill(
  { layers: all, notices: earlier }: OverlayRequest,
  shared: Site,
  compile: (request: OverlayRequest) => Promise<Site>,
): Promise<Site> {
  const attempt = (layers: readonly PersonalLayer[], notices: Diagnostic[] = []): Promise<Site | Error> =>
    compile({ layers, notices: [...earlier, ...notices] }).catch((error: Error) => error);
  const whole = await attempt(all);
  if (!(whole instanceof Error)) return whole;

  const kept: PersonalLayer[] = [];
  const notices: Diagnostic[] = [];
  for (const layer of all) {
    const result = kept.length + 1 === all.length ? whole : await attempt([...kept, layer]);
    if (result instanceof Error) {
      const notice = toDiagnostic(labelOf(layer), "is left out", result);
      console.error(`${formatDiagnostic(notice)} (${layer.folder})`);
      notices.push(notice);
    } else kept.push(layer);
  }
  const rest = await attempt(kept, notices);
  return rest instanceof Error ? shared : rest;
}
