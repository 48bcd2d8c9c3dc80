import { EventEmitter } from "node:events";
import type { Host } from "../host.ts";

/** `folder` lies within the data folder, such as `users/local`. Each changed path is given as its names. */
export type LayerListener = (folder: string, changed: string[][]) => void;

const emitters = new WeakMap<Host, EventEmitter>();

/** Hears of each change to a home's or a group's modules before it is acknowledged. Gives a function that ends it. */
export function watchLayers(host: Host, listener: LayerListener): () => void {
  const emitter = emitters.get(host) ?? new EventEmitter().setMaxListeners(0);
  emitters.set(host, emitter.on("change", listener));
  return () => emitter.off("change", listener);
}

export function announceChange(host: Host, folder: string, changed: string[][]): void {
  emitters.get(host)?.emit("change", folder, changed);
}
