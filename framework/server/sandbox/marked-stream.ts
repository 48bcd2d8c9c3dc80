import type { Readable } from "node:stream";

const STATUS_BYTES = 3;

export interface Reading {
  /** Ends a command's output, with a status after it. */
  mark: string;
  onOutput(chunk: Buffer): void;
  /** Whether to stop at this mark. */
  isLast(status: string): boolean;
}

/** A shell's stream, read a command at a time. In between it is not read, so a flood in the background just waits. */
export class MarkedStream {
  readonly #stream: Readable;
  #unread = Buffer.alloc(0);

  constructor(stream: Readable) {
    this.#stream = stream;
  }

  /** Resolves to the status, or to nothing if the stream ends first. */
  read({ mark, onOutput, isLast }: Reading): Promise<string | undefined> {
    const stream = this.#stream;
    const markBytes = mark.length + STATUS_BYTES;
    const take = (bytes: number): Buffer => {
      const taken = this.#unread.subarray(0, Math.max(0, bytes));
      this.#unread = this.#unread.subarray(taken.length);
      return taken;
    };

    return new Promise((resolve) => {
      function finish(status?: string): void {
        stream.pause().off("data", onData).off("close", onClose);
        resolve(status);
      }
      function onClose(): void {
        onOutput(take(Number.POSITIVE_INFINITY));
        finish();
      }
      const onData = (chunk: Buffer): void => {
        this.#unread = Buffer.concat([this.#unread, chunk]);
        for (;;) {
          const at = this.#unread.indexOf(mark);
          if (at < 0 || at + markBytes > this.#unread.length) break;
          onOutput(take(at));
          const status = take(markBytes).toString("latin1", mark.length);
          if (isLast(status)) {
            finish(status);
            return;
          }
        }
        // The rest may be the start of a mark.
        onOutput(take(this.#unread.length - markBytes));
      };
      if (stream.closed) onClose();
      else stream.on("data", onData).on("close", onClose).resume();
    });
  }
}
