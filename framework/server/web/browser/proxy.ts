// A session's only way out: a SOCKS5 proxy (RFC 1928) that connects by the address rule.
// Chromium hands it every kind of connection alike, and leaves the names for it to look up.
import { once, setMaxListeners } from "node:events";
import net from "node:net";
import { pipeline } from "node:stream/promises";
import { connect } from "../connect.ts";

const VERSION = 5;
const CONNECT = 1;
const BY_NAME = 3;
const NO_LOGIN = Buffer.from([VERSION, 0]);
const GRANTED = Buffer.from([VERSION, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
const FAILED = Buffer.from([VERSION, 1, 0, 1, 0, 0, 0, 0, 0, 0]);
const MAX_CONNECTIONS = 256;

interface ProxyOptions {
  allow(): string[];
  /** Only the host and the port of `url` are known. */
  onFailure(url: URL, error: unknown): void;
  /** Ends the proxy and its connections. */
  signal: AbortSignal;
}

/** Gives the proxy's address. */
export async function startProxy(options: ProxyOptions): Promise<string> {
  const { signal } = options;
  setMaxListeners(0, signal);
  const server = net.createServer({ noDelay: true }, (client) => {
    const end = (): void => void client.destroy();
    signal.addEventListener("abort", end);
    client.on("error", end).on("close", () => signal.removeEventListener("abort", end));
    relay(client, options).catch(end);
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen({ host: "127.0.0.1", port: 0, signal }), "listening", { signal });
  return `socks5://127.0.0.1:${(server.address() as net.AddressInfo).port}`;
}

async function relay(client: net.Socket, { allow, onFailure }: ProxyOptions): Promise<void> {
  const gone = new AbortController();
  client.on("close", () => gone.abort());
  const url = await readDestination(client, gone.signal);
  const remote = await connect(url, allow(), gone.signal).catch((error: unknown) => {
    if (!gone.signal.aborted) onFailure(url, error);
  });
  if (!remote) return void client.end(FAILED);
  client.write(GRANTED);
  await pipeline(client, remote, client);
}

async function readDestination(client: net.Socket, signal: AbortSignal): Promise<URL> {
  async function read(size: number): Promise<Buffer> {
    for (;;) {
      const bytes: Buffer | null = client.read(size);
      if (bytes) return bytes;
      await once(client, "readable", { signal });
    }
  }

  const [version, methods] = await read(2);
  if (version !== VERSION || !methods) throw new Error("This is not SOCKS5.");
  await read(methods);
  client.write(NO_LOGIN);

  // Chromium sends an IP address as a name, too.
  const [, command, , form, length] = await read(5);
  if (command !== CONNECT || form !== BY_NAME || !length) throw new Error("Only connections by name are made.");
  const rest = await read(length + 2);
  const host = rest.toString("latin1", 0, length);
  return new URL(`http://${net.isIPv6(host) ? `[${host}]` : host}:${rest.readUInt16BE(length)}`);
}
