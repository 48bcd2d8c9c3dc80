import { remember } from "../core/collections.ts";
import { didYouMean, findTypo } from "../core/nearest.ts";
import { MANIFEST_ID } from "../core/wire.ts";
import type { Reported } from "../runtime/api.ts";
import type { Compiled } from "../vite/compile.ts";
import { compileApart } from "../vite/compile-apart.ts";
import { type AppSource, type Files, toFolders } from "./folders.ts";
import { parseMarkup } from "./mend-happy-dom.ts";
import { NodePage } from "./node-page.ts";

export { createFolder, type Files, writeFiles } from "./folders.ts";

export interface MountOptions extends AppSource {
  /** `index.html` unless given. */
  page?: string;
  /** What to show in place of the page's own body. */
  html?: string;
  /** Such as `#/acme/notes`. */
  hash?: string;
  tags?: string[];
  /** What the person's home holds at first. Each mount has a new one. */
  home?: Files;
}

/** While it is mounted, `document`, `space`, `Alpine` and the other globals are those of its page. */
export interface MountedApp {
  /** The page's `space.diagnostics`. */
  diagnostics: Reported[];
  /** Resolves when nothing is loading or mounting, and the document has stopped changing. It waits for no timer of the app's. */
  settled(): Promise<void>;
  /** Replaces the tags that the test has set, and settles. */
  setTags(tags: string[]): Promise<void>;
  /** Runs `run` in place of one hook file, or of all hooks at a point. Returns a function that undoes that. */
  replaceHook<At extends Seamwork.Point>(point: At, run: Seamwork.Hook<At>): () => void;
  replaceHook(pointOrPath: string, run: Seamwork.UnknownFunction): () => void;
  /** The page's own instance of a module, such as `/mod/acme/notes/store.js`. */
  import<Module = Record<string, Seamwork.UnknownFunction>>(address: string): Promise<Module>;
  close(): Promise<void>;
}

const OPTIONS = ["root", "files", "layers", "page", "html", "hash", "tags", "home"];

/** The same source is compiled once, however many tests mount it. */
const compiles = new Map<string, Promise<Compiled>>();
let openPage: NodePage | undefined;

async function close(page: NodePage | undefined): Promise<void> {
  if (page !== openPage) return;
  openPage = undefined;
  await page?.close();
}

/** Compiles an app as `serve` does, and boots a fresh page of it in happy-dom. It closes the page before it. */
export async function mountApp({
  page: name = "index.html",
  html,
  hash = "",
  tags = [],
  home,
  ...source
}: MountOptions = {}): Promise<MountedApp> {
  const unknown = Object.keys(source).find((option) => !OPTIONS.includes(option));
  if (unknown) throw new TypeError(`mountApp has no option "${unknown}".${didYouMean(unknown, OPTIONS)}`);
  await close(openPage);
  const { site } = await remember(compiles, JSON.stringify(source), () =>
    compileApart({ ...toFolders(source), purpose: "test" }),
  );
  const page = new NodePage(site, name, home);
  openPage = page;

  let context: Element | undefined;
  await page.open(site.base + name + hash, () => {
    context = document.head.appendChild(document.createElement("x-context"));
    context.setAttribute("data-tags", tags.join(" "));
    if (html === undefined) return;
    document.head.append(document.getElementById(MANIFEST_ID) as Element);
    document.body.replaceChildren(parseMarkup(html));
  });
  await page.settled();

  const { inspect } = space;
  const points = (await space.explain()).hooks.map((point) => point.name);
  return {
    diagnostics: space.diagnostics,
    settled: () => page.settled(),
    setTags(next) {
      context?.setAttribute("data-tags", next.join(" "));
      return page.settled();
    },
    replaceHook(target: string, run: Seamwork.UnknownFunction) {
      const meant = points.includes(target)
        ? undefined
        : (findTypo(target, points) ?? points.find((point) => point === `${target}/start`));
      if (meant) throw new Error(`There is no point "${target}". Did you mean "${meant}"?`);
      return inspect.replaceHook(target, run);
    },
    import: <Module>(address: string) => page.import(address) as Promise<Module>,
    close: () => close(page),
  };
}
