import { messageOf } from "../../core/diagnostic.ts";
import { FileError } from "../../home/errors.ts";
import { decodeMessage, encodeMessage, FILES_PATH, type HomeCalls } from "../../home/protocol.ts";

const TIMEOUT_MS = 300_000;

/** The home on the app's server. Nothing is retried, since an append must not happen twice. */
export function remoteHome(base: string): HomeCalls {
  async function send<T>(call: keyof HomeCalls, request: object): Promise<T> {
    let reply: { result: T; error?: FileError };
    let response: Response | undefined;
    try {
      response = await fetch(location.origin + base + FILES_PATH, {
        method: "POST",
        headers: { "content-type": "application/octet-stream" },
        body: await encodeMessage({ call, ...request }).arrayBuffer(),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (response.headers.get("content-type") !== "application/octet-stream")
        throw new Error(`status ${response.status}`);
      reply = decodeMessage(new Uint8Array(await response.arrayBuffer())) as typeof reply;
    } catch (error) {
      if (response?.status === 401) throw new FileError("unavailable", "Your login has ended. Nothing has changed.");
      const message = `The server did not answer (${messageOf(error)}).`;
      if (call !== "change") throw new FileError("unavailable", message);
      throw new FileError("unconfirmed", `${message} The change may or may not have been made.`);
    }
    if (reply.error) throw new FileError(reply.error.code, reply.error.message);
    return reply.result;
  }
  return {
    read: (request) => send("read", request),
    info: (request) => send("info", request),
    list: (request) => send("list", request),
    change: (request) => send("change", request),
  };
}
