import { LOOKUP_PATH, type Pack } from "../core/wire.ts";
import { manifest } from "./manifest.ts";
import { expected, fetchText, shared, withRetries } from "./network.ts";
import { fetchPack, installPack } from "./packs.ts";
import { onNextFrame } from "./timing.ts";

interface Batch {
  ids: string[];
  /** Resolves at the flush, with the outcome for each id. */
  flushed: Promise<Promise<Pack | undefined>[]>;
}

const lookups = new Map<string, Promise<unknown>>();
let open: Batch | undefined;

/** Loads what fills a seam, together with every other seam that is asked for in this frame. */
export function lookUpSeam(id: string): Promise<unknown> {
  return shared(lookups, id, () => withRetries(() => expected(`the seam "${id}"`, enqueue(id))));
}

async function enqueue(id: string): Promise<Pack | undefined> {
  open ??= openBatch();
  const position = open.ids.push(id) - 1;
  return (await open.flushed)[position];
}

function openBatch(): Batch {
  const ids: string[] = [];
  const flushed: Batch["flushed"] = new Promise((resolve) => {
    onNextFrame(() => {
      open = undefined;
      resolve(manifest.hasServer ? askServer(ids) : ids.map((id) => fetchPack(`seam:${id}`)));
    });
  });
  return { ids, flushed };
}

function askServer(ids: string[]): Promise<Pack | undefined>[] {
  const requests = ids.map((id) => ({ patterns: [`html/${id}/*.html`] }));
  const reply = fetchText(location.origin + manifest.base + LOOKUP_PATH, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ requests, version: manifest.version, maxLayer: manifest.maxLayer }),
  });
  const results = reply.then(readResults);

  return ids.map(async (_, position) => {
    const pack = (await results)[position]?.pack;
    return pack && installPack(pack);
  });
}

/** A reply that is cut short, or is some other page, counts as no answer. */
function readResults(text = ""): { pack?: Pack }[] {
  try {
    return JSON.parse(text).results ?? [];
  } catch {
    return [];
  }
}
