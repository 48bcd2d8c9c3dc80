import type { Pack, PackedScript } from "../core/wire.ts";
import { versioned } from "./manifest.ts";
import { assertVersionIsPublished, expected, fetchText, shared, Unreachable, withRetries } from "./network.ts";
import { registry } from "./registry.ts";
import { Failure } from "./report.ts";

export interface ScriptExports {
  default?: unknown;
  order?: unknown;
}

type Namespace = Record<string, unknown>;

/** How Chromium, Firefox and Safari word an import that failed on the network. */
const FETCH_FAILURE = /dynamically imported module|Importing a module script failed/;

const downloads = new Map<string, Promise<unknown>>();
const namespaces = new Map<string, Promise<Namespace>>();

export function markDownloaded(url: string): void {
  downloads.set(url, Promise.resolve());
}

/** Puts a file in the HTTP cache. Firefox never retries a failed `import()`, but a fetch can be retried. */
export function download(file: string): Promise<unknown> {
  const url = versioned(file);
  return shared(downloads, url, () => withRetries(() => expected(url, fetchText(url))));
}

function importFile(file: string): Promise<Namespace> {
  return shared(namespaces, file, async () => {
    const imports = registry.imports.get(file);
    if (imports) await Promise.all([file, ...imports].map(download));
    return withRetries(() => import(/* @vite-ignore */ versioned(file)).catch(explainImportFailure));
  });
}

async function explainImportFailure(error: unknown): Promise<never> {
  if (!(error instanceof TypeError && FETCH_FAILURE.test(error.message))) throw error;
  await assertVersionIsPublished();
  throw new Unreachable(error.message);
}

/** Imports a pack's chunks side by side, which runs none of their scripts. */
export function preloadScripts(pack: Pack): Promise<unknown> {
  const chunks = (pack.scripts ?? []).flatMap(([, script]) => ("run" in script ? script.file : []));
  // A failure is met again, and named, by whatever needs the script.
  return Promise.allSettled([...new Set(chunks)].map(importFile));
}

/** Runs a script of a registered pack, unless it has run already. */
export async function runScript(path: string): Promise<ScriptExports> {
  const script = registry.scripts.get(path) as PackedScript;
  if ("problem" in script) throw new Failure(script.problem);

  const namespace = await importFile(script.file);
  if (!script.run) return namespace;
  for (const name of script.run) await (namespace[name] as () => unknown)();
  return { default: namespace[script.default ?? ""], order: namespace[script.order ?? ""] };
}
