import { createHash } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { test as base } from "./test.js";

/** What can happen to a reply on its way. Each gets the host's reply, and the browser's end of the line. */
export const FAULTS = {
  none: ({ status, headers, body }, response) => response.writeHead(status, headers).end(body),
  drop: (_, response) => response.destroy(),
  refuse: (_, response) => response.writeHead(503).end(),
  delay: (reply, response) => sleep(200).then(() => FAULTS.none(reply, response)),
  cut({ status, headers, body }, response) {
    response.writeHead(status, headers).write(body.subarray(0, body.length * 0.9), () => response.destroy());
  },
};

/** Picks by the seed, the name and how often it was asked for, so that neither timing nor a hash changes a run. */
export function seededFaults(seed, share) {
  const counts = new Map();
  return (path) => {
    const name = path.replace(/[0-9a-f]{12}/, "");
    counts.set(name, (counts.get(name) ?? 0) + 1);
    const [chance, kind] = createHash("sha256")
      .update(`${seed} ${name} ${counts.get(name)}`)
      .digest();
    return chance < share * 256 ? [FAULTS.drop, FAULTS.refuse, FAULTS.delay, FAULTS.cut][kind % 4] : FAULTS.none;
  };
}

/** Stands between the browser and `target`. A test may change `target` and `faultFor` at any time. */
async function startProxy() {
  const proxy = { target: undefined, faultFor: () => FAULTS.none };

  async function ask(request) {
    // Plain bytes, so that a fault can read and shorten them.
    const options = { method: request.method, headers: { ...request.headers, "accept-encoding": "identity" } };
    const [reply] = await once(request.pipe(http.request(new URL(request.url, proxy.target), options)), "response");
    const { "transfer-encoding": _, ...headers } = reply.headers;
    const body = await buffer(reply);
    // A browser silently asks again when a connection that it has used before is dropped.
    return {
      status: reply.statusCode,
      headers: { ...headers, "content-length": body.length, connection: "close" },
      body,
    };
  }

  const server = http.createServer(async (request, response) => {
    const fault = proxy.faultFor(request.url) ?? FAULTS.none;
    const reply = await ask(request).catch(() => undefined);
    if (reply) fault(reply, response);
    else response.writeHead(502).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return Object.assign(proxy, {
    url: `http://127.0.0.1:${server.address().port}/`,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  });
}

export const test = base.extend({
  /** A proxy of the test's own. Playwright has taken that name. */
  gateway: async ({ context }, use) => {
    const proxy = await startProxy();
    await use(proxy);
    await Promise.all(context.pages().map((page) => page.close()));
    proxy.stop();
  },
});
