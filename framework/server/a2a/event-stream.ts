import { formatSSEErrorEvent, formatSSEEvent } from "@a2a-js/sdk";

/** Proxies end a connection that has been quiet for a minute, and a tool may take longer. */
const HEARTBEAT_MS = 15_000;
const HEADERS = { "content-type": "text/event-stream", "cache-control": "no-store", "x-accel-buffering": "no" };

/** Rejects if the first event fails, so that a refused request gets a plain answer. */
export async function toEventStream(
  events: AsyncGenerator<unknown, void>,
  toFailure: (error: unknown) => object,
): Promise<Response> {
  const first = await events.next();
  let isOpen = true;

  async function relay(output: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const send = (text: string): void => {
      if (isOpen) output.enqueue(Buffer.from(text));
    };
    const heartbeat = setInterval(() => send(": working\n\n"), HEARTBEAT_MS).unref();
    try {
      if (!first.done) send(formatSSEEvent(first.value));
      // Also once the caller has gone: the task goes on, and the SDK stores only the events that are read.
      for await (const event of events) send(formatSSEEvent(event));
    } catch (error) {
      send(formatSSEErrorEvent(toFailure(error)));
    }
    clearInterval(heartbeat);
    if (isOpen) output.close();
  }

  const body = new ReadableStream<Uint8Array>({
    start: (output) => void relay(output),
    cancel() {
      isOpen = false;
    },
  });
  return new Response(body, { headers: HEADERS });
}
