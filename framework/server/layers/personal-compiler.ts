import PQueue from "p-queue";
import type { Bundle } from "../../compiler/overlay/bundle.ts";
import { noticesAbout, withoutLeftOut } from "../../compiler/overlay/left-out.ts";
import type { OverlayRequest } from "../../compiler/overlay/overlay.ts";
import type { Site } from "../../compiler/site.ts";
import { shareTexts } from "../versions.ts";
import { compileWhatWill } from "./compile-personal.ts";
import { OverlayPool } from "./overlay-pool.ts";
import { layOver } from "./personal-site.ts";

/** Whole compiles, for every version of the app together. */
const bundling = new PQueue({ concurrency: 2 });

export type BundleFor = (request: OverlayRequest) => Promise<Site>;

/** Makes people's sites for one version of the app in `serve`. */
export class PersonalCompiler {
  readonly pool: OverlayPool;
  readonly #shared: Site;
  readonly #bundleFor: BundleFor;

  constructor(shared: Site, bundle: Bundle, bundleFor: BundleFor) {
    this.pool = new OverlayPool(bundle);
    this.#shared = shared;
    this.#bundleFor = bundleFor;
  }

  compile(request: OverlayRequest): Promise<Site> {
    return compileWhatWill(request, this.#shared, (each) => this.#compile(each));
  }

  async #compile(request: OverlayRequest): Promise<Site> {
    const overlay = await this.pool.create(request);
    if (!overlay.needToBundle) return layOver(this.#shared, overlay);

    const leftOut = noticesAbout(request.layers, overlay.problems);
    const layers = withoutLeftOut(request.layers, leftOut);
    const site = await bundling
      .add(() => this.#bundleFor({ layers, notices: [...request.notices, ...leftOut] }))
      .catch((error) => {
        // The bundler's own words may name places on this machine.
        console.error(`[seamwork] ${error.message}`);
        throw new Error(`${overlay.needToBundle}, and the app does not compile with that`);
      });
    shareTexts(site, this.#shared);
    return { ...site, personal: { problems: overlay.problems } };
  }
}
