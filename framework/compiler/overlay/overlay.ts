// One person's app, as the files in which it differs from the app that everyone shares.
import type { Diagnostic } from "../../core/diagnostic.ts";
import { VERSION_FILE } from "../../core/wire.ts";
import { problemsOf } from "../checks/index.ts";
import type { PersonalLayer } from "../data-folder.ts";
import type { Model } from "../model.ts";
import type { Linker } from "../pack.ts";
import { finishPage } from "../page-output.ts";
import { Plan } from "../plan.ts";
import { addStableFiles, contentHash, inVersion, type Linked, listExtensions, offerOf } from "../publish.ts";
import { type Content, contentOf, type Offer, rootFolder, type Site, versionFolder } from "../site.ts";
import type { Bundle } from "./bundle.ts";
import { Changes } from "./changes.ts";
import { noticesAbout } from "./left-out.ts";
import { extendModel, findNeedToBundle, isNewTo, type PersonalModel } from "./model.ts";

/** The version is a hash of the pages too. */
const VERSION_STAND_IN = "seamwork-unknown-version";

export interface Overlay {
  version: string;
  /** A pack's file holds only its data. Its code is the shared one's. */
  files: Map<string, Content>;
  /** The folders under `ext/` whose lists differ. */
  extensions: Map<string, string[]>;
  /** Only where skills or agents differ. */
  offer?: Offer;
  /** What is wrong because of the personal layers. */
  problems: Diagnostic[];
  /** Why it is not complete without a bundle of its own. */
  needToBundle?: string;
}

export interface OverlayRequest {
  layers: readonly PersonalLayer[];
  /** What its pages are to report, beside their own problems. */
  notices: Diagnostic[];
}

export interface SharedApp extends Pick<Bundle, "version" | "pages" | "imported"> {
  model: Model;
  data: string;
  linkerFor(model: Model): Linker;
}

export class Overlays {
  readonly #shared: SharedApp;
  readonly #changes: Changes;
  readonly #isNew: (problem: Diagnostic) => boolean;
  readonly #extensions: Map<string, string[]>;

  constructor(shared: SharedApp) {
    this.#shared = shared;
    this.#changes = new Changes(this.#link(shared.model));
    this.#isNew = isNewTo(problemsOf(shared.model));
    this.#extensions = listExtensions(shared.model);
  }

  create({ layers, notices }: OverlayRequest): { overlay: Overlay; model: Model } {
    const shared = this.#shared;
    const personal = extendModel(shared.model, shared.data, layers);
    const { model, added } = personal;
    const problems = problemsOf(model).filter(this.#isNew);
    // No file that a page mounts could carry these.
    model.app.notices = [...notices, ...noticesAbout(layers, problems)];

    const linked = this.#link(model);
    const changed = this.#changes.find(linked);
    const pages = this.#finishPages(linked);
    const version = contentHash([shared.version, ...changed.flat(), ...pages.flat()]);
    const files: Site["files"] = new Map(
      pages.map(([name, html]) => [name, html.replaceAll(VERSION_STAND_IN, version)]),
    );
    for (const [name, text] of changed)
      files.set(versionFolder(version) + name, inVersion(name, text, model.app.base, version));
    files.set(rootFolder(version, 2) + VERSION_FILE, JSON.stringify(version));
    addStableFiles(files, model, added, version);

    const overlay: Overlay = {
      version,
      files: new Map([...files.keys()].map((name) => [name, contentOf({ files }, name) as Content])),
      extensions: this.#changedFolders(model),
      offer: touchesOffer(personal) ? offerOf(model) : undefined,
      problems: [...notices, ...problems],
      needToBundle: findNeedToBundle(shared.model, personal, shared.imported),
    };
    return { overlay, model };
  }

  #link(model: Model): Linked {
    return { model, plan: new Plan(model), linker: this.#shared.linkerFor(model) };
  }

  /** A page that leaves the top layers out stays the shared one. */
  #finishPages(linked: Linked): [string, string][] {
    return linked.model.pages
      .filter(({ maxLayer }) => maxLayer === 2)
      .map((page) => {
        const html = this.#shared.pages.get(page.path) ?? page.html;
        return [page.path.slice(1), finishPage(html, page, linked, { version: VERSION_STAND_IN, hasServer: true })];
      });
  }

  #changedFolders(model: Model): Map<string, string[]> {
    const differs = ([folder, paths]: [string, string[]]): boolean =>
      paths.join("\0") !== this.#extensions.get(folder)?.join("\0");
    return new Map([...listExtensions(model)].filter(differs));
  }
}

function touchesOffer({ added }: PersonalModel): boolean {
  return added.some(({ path }) => /\/ext\/(skills|agents)\//.test(path));
}
