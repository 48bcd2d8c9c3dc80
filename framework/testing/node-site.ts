import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { getMimeType } from "hono/utils/mime";
import MagicString from "magic-string";
import { parseSync } from "vite";
import { nameWithin } from "../compiler/scan.ts";
import { contentOf, type Site } from "../compiler/site.ts";
import { toPath, withoutBase } from "../core/paths.ts";
import { createFolder, writeFiles } from "./folders.ts";

/** What the compiled scripts call in place of `import()`, with a function that does import. */
export const IMPORT_GLOBAL = "__seamworkImport";
export const ORIGIN = "http://localhost";

/** A compiled app as Node can load it, which is only from files. Each copy has module instances of its own. */
export class NodeSite {
  readonly #folder = createFolder({ "package.json": '{ "type": "module" }' });
  readonly #site: Site;
  /** The address of the page's version, to which its import map would send `/mod/`. */
  readonly #root: string;
  readonly #written = new Set<string>();

  constructor(site: Site, root: string) {
    this.#site = site;
    this.#root = root;
  }

  /** `undefined` for a URL that is not the app's. */
  respond(url: string): Response | undefined {
    const name = this.#nameAt(url);
    if (name === undefined) return undefined;
    const bytes = this.#read(name);
    const headers = { "content-type": getMimeType(name) ?? "text/plain" };
    return bytes ? new Response(new Uint8Array(bytes), { headers }) : new Response("Not found", { status: 404 });
  }

  /** The `file:` URL of the script that `specifier` names. `importer` is such a URL too. */
  resolve(specifier: string, importer?: string): string {
    if (importer && specifier.startsWith(".")) {
      return this.#write(nameWithin(this.#folder, fileURLToPath(new URL(specifier, importer).href)) ?? "");
    }
    const address = withoutBase(specifier.replace(ORIGIN, ""), this.#site.base);
    const name = this.#nameAt(address.startsWith("/mod/") ? this.#root + address.slice(1) : address);
    if (name === undefined || !this.#site.files.has(name)) throw new Error(`The app has no script ${specifier}.`);
    return this.#write(name);
  }

  remove(): void {
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }

  #nameAt(url: string): string | undefined {
    const { origin, pathname } = new URL(url, ORIGIN + this.#site.base);
    const isOwn = origin === ORIGIN && pathname.startsWith(this.#site.base);
    return isOwn ? toPath(pathname.slice(this.#site.base.length)) : undefined;
  }

  #read(name: string): Buffer | undefined {
    const content = contentOf(this.#site, name);
    if (content === undefined) return undefined;
    return typeof content === "object" && "location" in content
      ? fs.readFileSync(content.location)
      : Buffer.from(content);
  }

  #write(name: string): string {
    const url = pathToFileURL(path.join(this.#folder, name)).href;
    if (this.#written.has(name)) return url;
    this.#written.add(name);

    const code = this.#read(name)?.toString() ?? "";
    const { module } = parseSync("chunk.js", code, { sourceType: "module" });
    const edited = new MagicString(code);
    for (const { start, moduleRequest } of module.dynamicImports) {
      edited.update(start, moduleRequest.start, `${IMPORT_GLOBAL}((url) => import(url), import.meta.url, `);
    }
    writeFiles(this.#folder, { [name]: edited.toString() });

    const requests = [...module.staticImports, ...module.staticExports.flatMap(({ entries }) => entries)];
    for (const { moduleRequest } of requests)
      if (moduleRequest?.value.startsWith(".")) this.resolve(moduleRequest.value, url);
    return url;
  }
}
