import { decodePack, type Pack, type PackKey, packFile } from "../core/wire.ts";
import { versioned } from "./manifest.ts";
import { assertVersionIsPublished, expected, fetchText, shared, withRetries } from "./network.ts";
import { probe } from "./probe.ts";
import { register } from "./registry.ts";
import { markDownloaded, preloadScripts } from "./scripts.ts";

export const packLoads = new Map<string, Promise<Pack | undefined>>();

export async function installPack(received: Pack): Promise<Pack> {
  const pack = probe.adaptPack?.(received) ?? received;
  register(pack);
  await preloadScripts(pack);
  return pack;
}

/** One try at a pack's own file. */
export async function fetchPack(key: PackKey): Promise<Pack | undefined> {
  const url = versioned(packFile(key));
  const text = await fetchText(url);
  if (text === undefined) return undefined;
  const pack = await expected(url, decodePack(text));
  markDownloaded(url);
  return installPack(pack);
}

/** Loads a pack that the page's index promises. */
export function loadPack(key: PackKey): Promise<Pack> {
  return shared(packLoads, key, () => withRetries(() => expected(key, fetchPack(key)))) as Promise<Pack>;
}

/** Loads the pack of a component, which may not exist: no index lists them all. */
export function loadComponentPack(path: string): Promise<unknown> {
  const key: PackKey = `component:${path}`;
  const attempt = async (): Promise<Pack | undefined> => {
    const pack = await fetchPack(key);
    if (!pack) await assertVersionIsPublished();
    return pack;
  };
  return shared(packLoads, key, () => withRetries(attempt));
}
