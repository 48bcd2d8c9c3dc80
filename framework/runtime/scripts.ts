import { messageOf } from "../core/diagnostic.ts";
import type { Pack, PackedScript, ScriptLocation } from "../core/wire.ts";
import { versioned } from "./manifest.ts";
import {
  ATTEMPTS,
  assertVersionIsPublished,
  expected,
  fetchText,
  shared,
  Unreachable,
  withRetries,
} from "./network.ts";
import { registry } from "./registry.ts";
import { Failure } from "./report.ts";
import { offerReloadForLoss } from "./stale.ts";

export interface ScriptExports {
  default?: unknown;
  order?: unknown;
}

type Namespace = Record<string, unknown>;

/** How Chromium, Firefox and Safari word an import that failed on the network. */
const FETCH_FAILURE = /dynamically imported module|Importing a module script failed/;

const downloads = new Map<string, Promise<unknown>>();
const imports = new Map<string, Promise<Namespace>>();
const refusals = new Map<string, number>();
const namespaces = new Map<string, Namespace>();

export function markDownloaded(url: string): void {
  downloads.set(url, Promise.resolve());
}

/** Puts a file in the HTTP cache. Firefox never retries a failed `import()`, but a fetch can be retried. */
export function download(file: string): Promise<unknown> {
  const url = versioned(file);
  return shared(downloads, url, () => withRetries(() => expected(url, fetchText(url))));
}

function importFile({ file, run }: ScriptLocation): Promise<Namespace> {
  return shared(imports, file, async () => {
    const others = registry.imports.get(file);
    if (others) await Promise.all([file, ...others].map(download));
    const url = versioned(file);
    const attempt = (): Promise<Namespace> =>
      import(/* @vite-ignore */ url).catch((error) => explainFailure(error, url, run !== undefined));
    const namespace = await withRetries(attempt);
    namespaces.set(file, namespace);
    return namespace;
  });
}

/** Tells a file that did not arrive from a script that threw. Nothing runs when a chunk is imported, so no script is to blame. */
async function explainFailure(error: unknown, url: string, isChunk: boolean): Promise<never> {
  const message = messageOf(error);
  const isAboutOtherFile = message.includes("://") && !message.includes(url);
  if (!isChunk && (!FETCH_FAILURE.test(message) || isAboutOtherFile)) throw error;
  await assertVersionIsPublished();
  // The chunk has been downloaded and the host answers, so it is the browser that holds on to an earlier failure.
  refusals.set(url, (refusals.get(url) ?? 0) + 1);
  if (isChunk && refusals.get(url) === ATTEMPTS) offerReloadForLoss();
  throw new Unreachable(message);
}

/** Imports a pack's chunks side by side, which runs none of their scripts. */
export function preloadScripts(pack: Pack): Promise<unknown> {
  const chunks = (pack.scripts ?? []).flatMap(([, script]) => ("run" in script ? script : []));
  // A failure is met again, and named, by whatever needs the script.
  return Promise.allSettled(chunks.map(importFile));
}

/** Runs a script of a registered pack, unless it has run already. Returns a promise only where it has to wait. */
export function runScript(path: string): ScriptExports | Promise<ScriptExports> {
  const script = registry.scripts.get(path) as PackedScript;
  if ("problem" in script) throw new Failure(script.problem);

  const namespace = namespaces.get(script.file);
  if (!namespace) return importFile(script).then(() => runScript(path));
  if (script.run === undefined) return { default: namespace.default, order: namespace.order };

  const readExports = (): ScriptExports => ({
    default: namespace[script.default ?? ""],
    order: namespace[script.order ?? ""],
  });
  const running = (namespace[script.run] as () => Promise<unknown> | undefined)();
  return running instanceof Promise ? running.then(readExports) : readExports();
}
