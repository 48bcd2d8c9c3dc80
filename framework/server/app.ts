import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Site } from "../compiler/site.ts";
import { toPath } from "../core/paths.ts";
import { LOOKUP_PATH } from "../core/wire.ts";
import { sendFile } from "./files.ts";
import { answerLookup, MAX_LOOKUP_BYTES } from "./lookup.ts";
import type { Services } from "./services.ts";

export interface AppHost {
  /** The current version, then any earlier one that open pages may still be on. */
  sites(): [Site, ...Site[]];
  services: Services;
  isProduction: boolean;
}

/** The file that a request's URL names, such as `index.html`. `undefined` outside the base. */
export function nameOf(url: string, base: string): string | undefined {
  const pathname = url.replace(/^https?:\/\/[^/]*|\?.*/gs, "");
  if (!`${pathname}/`.startsWith(base)) return undefined;
  return toPath(pathname.slice(base.length)).replace(/(?<=^|\/)$/, "index.html");
}

/** The HTTP side of an app, mounted in both `dev` and `serve`. It sends nothing that a site does not list. */
export function createApp({ sites, services, isProduction }: AppHost): Hono {
  const app = new Hono();
  const limit = bodyLimit({
    maxSize: MAX_LOOKUP_BYTES,
    onError: (context) => context.json({ error: `The body is larger than ${MAX_LOOKUP_BYTES} bytes.` }, 413),
  });

  app.notFound((context) => context.text("Not found", 404, { "cache-control": "no-store" }));

  app.on(["POST", "DELETE"], "*", (context, next) => {
    const name = nameOf(context.req.url, sites()[0].base) ?? "";
    return services.has(name) ? services.answer(name, context) : next();
  });

  app.post("*", limit, (context) => {
    const isLookup = nameOf(context.req.url, sites()[0].base) === LOOKUP_PATH;
    return isLookup ? answerLookup(context, sites()) : context.notFound();
  });

  app.get("*", (context) => {
    const [current, ...earlier] = sites();
    const name = nameOf(context.req.url, current.base) ?? "";
    if (services.has(name)) return services.answer(name, context);
    const candidates = name.startsWith("assets/") ? [current, ...earlier] : [current];
    const site = candidates.find((candidate) => candidate.files.has(name));
    return site ? sendFile(context, site, name, isProduction) : context.notFound();
  });
  return app;
}
