import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { hasHomes } from "../compiler/data-folder.ts";
import type { Site } from "../compiler/site.ts";
import { checkAccounts } from "./access.ts";
import { createApp } from "./app.ts";
import { openData } from "./files/data.ts";
import { addressFor, explainListenError, refuseForeign } from "./listen.ts";
import { ServeHost, type ServeHostOptions } from "./serve-host.ts";
import { assertMayServe } from "./services.ts";

export interface ServeOptions extends Pick<ServeHostOptions, "data" | "compile" | "log" | "allowsScripts"> {
  host: string;
  port: number;
  /** The word of whoever starts it that nobody else can reach the server. */
  isSingleUser: boolean;
}

let reading: Promise<void> | undefined;

/**
 * Resolves once every request that has arrived is read, so that their replies go out together. Written between the
 * reads, each reply has to wake a client or proxy on the same host, which halves the rate.
 */
function endOfReading(): Promise<void> {
  reading ??= setImmediate().then(() => {
    reading = undefined;
  });
  return reading;
}

/** Starts the production server, and resolves with its address once the app is compiled. */
export async function serve(options: ServeOptions): Promise<string> {
  const { host, port, data } = options;
  const server = http.createServer();
  // Listening comes first, so that a taken port is known before a long compile.
  await once(server.listen(port, host), "listening").catch((error) => {
    throw explainListenError(error, host, port);
  });

  async function admit(site: Site): Promise<void> {
    assertMayServe(site.settings, { host, data, isSingleUser: options.isSingleUser });
    if (hasHomes(site.settings)) await openData(data);
  }
  const { versions, workspaces } = new ServeHost({ ...options, admit });
  const app = createApp(workspaces);
  const listener = getRequestListener(app.fetch);
  const firstCompile = versions.compile();
  server.on("request", async (request, response) => {
    if (!versions.sites) await firstCompile.catch(() => response.destroy());
    if (!versions.sites || refuseForeign(request, response, { bound: host, hosts: versions.sites[0].hosts })) return;
    await endOfReading();
    await listener(request, response);
  });

  await firstCompile;
  if (versions.sites[0].settings.accounts) await checkAccounts(workspaces);
  return addressFor(host, (server.address() as AddressInfo).port, versions.sites[0].base);
}
