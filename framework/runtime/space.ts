import { Alpine } from "./alpine.ts";
import { choices, choose } from "./choices.ts";
import { getTags } from "./context.ts";
import { extend } from "./extend.ts";
import { listExtensionFiles } from "./extension-files.ts";
import { api } from "./files.ts";
import { callJsExtensions } from "./hooks.ts";
import { manifest } from "./manifest.ts";
import { diagnostics, report } from "./report.ts";
import { skills } from "./skills.ts";
import { subscribe } from "./x-context.ts";

function getStore<T>(name: string): T | undefined {
  return Alpine.store(name) as T | undefined;
}

function createStore<T extends object>(name: string, state: T): T {
  Alpine.store(name, state);
  return getStore(name) as T;
}

function getConfig(name: string, fallback?: unknown): unknown {
  return Object.hasOwn(manifest.config, name) ? manifest.config[name] : fallback;
}

export function createSpace(): Omit<Seamwork.Space, "explain" | "inspect"> {
  return {
    extend: extend as Seamwork.Space["extend"],
    extensions: { call: callJsExtensions, list: listExtensionFiles },
    fw: { createStore, getStore },
    config: { get: getConfig as Seamwork.Space["config"]["get"] },
    context: { tags: () => getTags(), subscribe, choices, choose },
    app: { base: manifest.base, services: manifest.services ?? [] },
    skills,
    api,
    // Filled by the scripts that the compiler adds to files that name them.
    utils: {} as Seamwork.Space["utils"],
    diagnostics,
    report,
  };
}
