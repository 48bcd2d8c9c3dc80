import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Inputs } from "../compiler/inputs.ts";
import type { Site } from "../compiler/site.ts";
import { messageOf } from "../core/diagnostic.ts";
import { createApp } from "./app.ts";
import { openData } from "./files/data.ts";
import { addressFor, explainListenError, refuseForeign } from "./listen.ts";
import { assertServicesArePrivate, Services } from "./services.ts";
import { Watcher } from "./watch.ts";

/** Lets the writes of one save, or of one `git checkout`, land before a compile starts. */
const QUIET_MS = 100;

export interface Compiled {
  site: Site;
  inputs: Inputs;
}

export interface ServeOptions {
  host: string;
  port: number;
  /** The word of whoever starts it that nobody else can reach the server. */
  isSingleUser: boolean;
  data: string;
  /** Must not block, since requests are answered meanwhile. */
  compile(): Promise<Compiled>;
  log(line: string): void;
}

/** The current version and the one before it, kept up to date with the files. */
class Versions {
  sites!: [Site, ...Site[]];
  readonly services: Services;
  readonly #options: ServeOptions;
  readonly #watcher = new Watcher(() => this.#schedule());
  #timer: NodeJS.Timeout | undefined;
  #queue: Promise<void> = Promise.resolve();
  #isQueued = false;

  constructor(options: ServeOptions) {
    this.#options = options;
    this.services = new Services({
      site: () => this.sites[0],
      data: options.data,
      takeUpModules: () => this.#enqueue(),
    });
  }

  async compile(): Promise<void> {
    const began = Date.now();
    const { site, inputs } = await this.#options.compile();
    assertServicesArePrivate(site.services, this.#options.host, this.#options.isSingleUser);
    if (site.services.includes("files")) await openData(this.#options.data);
    const previous = this.sites?.find((known) => known.version !== site.version);
    this.sites = previous ? [site, previous] : [site];
    this.#watcher.watch(inputs, began);
    await this.services.refresh();
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#enqueue(), QUIET_MS);
  }

  /** Resolves when a compile that starts after this call has ended. */
  #enqueue(): Promise<void> {
    clearTimeout(this.#timer);
    if (!this.#isQueued) this.#queue = this.#queue.then(() => this.#recompile());
    this.#isQueued = true;
    return this.#queue;
  }

  async #recompile(): Promise<void> {
    this.#isQueued = false;
    try {
      await this.compile();
      this.#options.log("Picked up the changes.");
    } catch (error) {
      this.#options.log(`${messageOf(error)} The last good version is still being served.`);
    }
  }
}

/** Starts the production server, and resolves with its address once the app is compiled. */
export async function serve(options: ServeOptions): Promise<string> {
  const { host, port } = options;
  const server = http.createServer();
  // Listening comes first, so that a taken port is known before a long compile.
  await once(server.listen(port, host), "listening").catch((error) => {
    throw explainListenError(error, host, port);
  });

  const versions = new Versions(options);
  const app = createApp({ sites: () => versions.sites, services: versions.services, isProduction: true });
  const listener = getRequestListener(app.fetch);
  const firstCompile = versions.compile();
  server.on("request", async (request, response) => {
    if (!versions.sites) await firstCompile.catch(() => response.destroy());
    if (!versions.sites || refuseForeign(request, response, { bound: host, hosts: versions.sites[0].hosts })) return;
    await listener(request, response);
  });

  await firstCompile;
  return addressFor(host, (server.address() as AddressInfo).port, versions.sites[0].base);
}
