import type { ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { Directory } from "./directory.ts";

type Stream = ServerResponse | Duplex;

/** What callers have under way, so that it can end when their rights do. */
export class Admitted {
  readonly #streams = new Map<Stream, (now: Directory) => boolean>();
  /** The home of each token that has set an agent to work, which outlasts the request. */
  readonly #homesByToken = new Map<string, string>();

  hold(stream: Stream, isAllowed: (now: Directory) => boolean): void {
    if (stream.destroyed) return;
    this.#streams.set(stream, isAllowed);
    stream.once("close", () => this.#streams.delete(stream));
  }

  noteAgentWork(tokenHash: string, home: string): void {
    this.#homesByToken.set(tokenHash, home);
  }

  /** Cuts off every answer whose caller would not be let in now. With no directory, that is all of them. */
  cutOff(now: Directory | undefined): void {
    for (const [stream, isAllowed] of this.#streams) if (!now || !isAllowed(now)) stream.destroy();
  }

  /** The homes in which a token that is gone may have left an agent at work. Each is given once. */
  takeOrphanedHomes({ byTokenHash }: Directory): string[] {
    const orphaned = [...this.#homesByToken].filter(([hash]) => !byTokenHash.has(hash));
    for (const [hash] of orphaned) this.#homesByToken.delete(hash);
    return orphaned.map(([, home]) => home);
  }
}
