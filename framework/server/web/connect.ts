// Every connection of the web tools is opened here.
import dns from "node:dns/promises";
import { once } from "node:events";
import net from "node:net";
import { hostOf, portOf } from "../../compiler/web-config.ts";
import { mayConnect } from "./address-rule.ts";

export class AddressRefused extends Error {}

/** The name is looked up once, and the socket gets only the addresses that passed, so no later answer can change them. */
export async function connect(url: URL, allow: string[], signal: AbortSignal): Promise<net.Socket> {
  const host = hostOf(url);
  const port = portOf(url);
  const found = await dns.lookup(host, { all: true });
  const passed = found.filter(({ address }) => mayConnect({ host, address, port }, allow));
  if (passed.length === 0) {
    throw new AddressRefused(
      `${url.hostname}:${port} is refused: its address is private, loopback, link-local or otherwise not public. ` +
        `"web.allow" in seamwork.yaml can allow it.`,
    );
  }

  signal.throwIfAborted();
  const lookup: net.LookupFunction = (_name, _options, give) => process.nextTick(give, null, passed);
  const socket = net.connect({ host, port, lookup, autoSelectFamily: true, noDelay: true });
  try {
    await once(socket, "connect", { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

const REASONS: Record<string, string> = {
  ENOTFOUND: "no such host is known",
  EAI_AGAIN: "its name could not be looked up",
  ECONNREFUSED: "nothing listens there",
  ECONNRESET: "the connection was cut",
  ETIMEDOUT: "it does not answer",
  ERR_SSL_WRONG_VERSION_NUMBER: "it does not speak https, and may speak http",
};

/** Why a request to `url` failed, in a sentence. */
export function explainFailure(url: URL, error: unknown): string {
  const { cause, code = "", message } = error as NodeJS.ErrnoException;
  if (error instanceof AddressRefused) return message;
  if (cause instanceof Error) return explainFailure(url, cause);
  return `The request to ${url.host} failed: ${REASONS[code] ?? (message || code)}.`;
}
