// Hono's `bodyLimit` copies a request in a way that needs Hono's own global `Request`, which `dev` leaves alone.
import { Refusal } from "./refusal.ts";

/** Refuses a larger body. One of no stated length is read to be measured, and comes back in a new request. */
export async function limitBody(request: Request, maxBytes: number): Promise<Request> {
  function assertFits(bytes: number): void {
    if (bytes > maxBytes) throw new Refusal(413, `The body is larger than ${maxBytes} bytes.`);
  }
  const { url, method, headers } = request;
  if (headers.has("content-length") && !headers.has("transfer-encoding")) {
    assertFits(Number(headers.get("content-length")));
    return request;
  }
  if (!request.body) return request;

  // One buffer that grows, since a body may come a byte at a time.
  let body = Buffer.alloc(0);
  let size = 0;
  // To cancel would close the connection before the refusal is sent.
  for await (const chunk of request.body.values({ preventCancel: true })) {
    const end = size + chunk.length;
    assertFits(end);
    if (end > body.length) body = Buffer.concat([body], Math.min(maxBytes, 2 * end));
    body.set(chunk, size);
    size = end;
  }
  return new Request(url, { method, headers, signal: request.signal, body: body.subarray(0, size) });
}
